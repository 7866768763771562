"""The task loop and the models that drive it."""
