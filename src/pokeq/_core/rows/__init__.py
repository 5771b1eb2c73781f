"""Whole arrays of hands or boards at a time."""
