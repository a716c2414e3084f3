"""From a failure to its line and cause. Nothing that decides a verdict depends on this package."""
