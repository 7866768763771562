"""Tasks recorded once and replayed with no model."""
