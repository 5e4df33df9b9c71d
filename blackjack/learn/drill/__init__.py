"""The drill, which teaches basic strategy and counting. Start at `loop.py`."""
