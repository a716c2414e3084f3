"""Compares output and returned values with an answer. Pure: it runs and reads nothing."""
