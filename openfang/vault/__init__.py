"""Secrets, bound to origins."""
