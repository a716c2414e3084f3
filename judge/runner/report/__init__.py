"""Shows results, as text or as JSON."""
