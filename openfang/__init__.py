"""OpenFang Browser Hand: a browser agent that never spends without a yes."""

__version__ = "0.1.0"
