"""The table on a terminal: what goes in which cell, the keys, and the play and watch loops."""
