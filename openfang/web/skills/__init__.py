"""Deterministic, site-agnostic routines: search, read a listing, fill a form, add to cart."""
