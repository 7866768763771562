"""Builds the parts of a home, and starts, pauses and resumes its tasks."""
