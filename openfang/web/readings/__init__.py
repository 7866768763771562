"""Values and rows read from a snapshot of any page. Pure."""
