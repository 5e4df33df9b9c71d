"""Watching computer players compete."""
