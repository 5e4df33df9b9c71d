"""A class competition, in which one entry cannot spoil another. See docs/tournament.md."""
