"""Chatting and approving from a messenger. Only `telegram.py` knows which."""
