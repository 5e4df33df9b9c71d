"""Which release this is."""

__version__ = "2.0.0"
