"""The small shop behind `openfang demo`."""
