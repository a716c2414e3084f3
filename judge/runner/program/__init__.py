"""A source, how to start it, and how to read its crash."""
