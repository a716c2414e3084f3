"""Grade a run: compare what it produced, decide the verdict, and keep what explains it."""
