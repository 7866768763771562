"""A whole home as one file, and back."""
