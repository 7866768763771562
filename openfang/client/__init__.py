"""Finds or starts the daemon and talks to it, with the standard library alone."""
