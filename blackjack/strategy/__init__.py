"""How to play well: basic strategy, card counts, charts and exact odds."""
