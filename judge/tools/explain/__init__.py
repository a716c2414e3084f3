"""From a failure to its line, cause and cure. Nothing that decides a verdict depends on this."""
