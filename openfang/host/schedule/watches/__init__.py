"""Whether what a run read meets its schedule's condition. Pure."""
