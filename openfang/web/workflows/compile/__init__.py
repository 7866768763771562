"""From a finished task's journal to a workflow."""
