"""Runs any hand's tasks. It knows no browser, and reaches a hand's code only through `toolkit.py`."""
