"""Which release this is."""

__version__ = "1.4.0"
