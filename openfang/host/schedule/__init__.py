"""Stored schedules, watches and notifications."""
