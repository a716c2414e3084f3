"""Show results. Only this package imports rich."""
