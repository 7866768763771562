"""The browser hand."""
