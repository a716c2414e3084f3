"""Check a solution as the site would take it, and put it on the clipboard."""
