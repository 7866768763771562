"""Replaying a workflow."""
