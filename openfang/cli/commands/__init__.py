"""One file a family of commands. Each command is a function that fills in its parser."""
