"""Sending the inbox's notices out."""
