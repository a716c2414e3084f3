"""`make bench`: whole commands, timed beside their peers. docs/performance.md has the method."""
