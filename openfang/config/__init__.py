"""The user's files, as validated models."""
