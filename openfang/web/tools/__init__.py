"""What a model may call, one file a family."""
