"""Exact values, and the solver. docs/methods.md explains the method."""
