"""The one door to a page: every action passes the guard here."""
