"""Exact values, and the solver. docs/odds.md explains the method."""
