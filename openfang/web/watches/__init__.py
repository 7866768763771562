"""A schedule's runs on pages, and choosing what to watch."""
