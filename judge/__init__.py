"""A local judge. docs/internals.md lists the packages; each imports only those below it."""

__version__ = "0.3.0"
