"""Search generated inputs for one on which a solution fails, and shrink it."""
