"""Which release this is."""

__version__ = "1.6.0"
