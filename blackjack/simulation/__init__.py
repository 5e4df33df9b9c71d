"""Many rounds on many cores, and what they show. docs/simulate.md explains the statistics."""
