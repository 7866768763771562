"""The daemon: REST, events and the dashboard."""
