"""A local judge. Data moves one way through the packages: find → build → run → grade → show."""

__version__ = "0.1.0"
