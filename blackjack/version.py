"""Which release this is."""

__version__ = "1.5.0"
