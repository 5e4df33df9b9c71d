"""Which release this is."""

__version__ = "1.3.0"
