"""Judges Python solutions, and needs nothing else of the judge. Start reading at run.py."""
