"""Many rounds on many cores, and what they show. docs/methods.md explains the statistics."""
