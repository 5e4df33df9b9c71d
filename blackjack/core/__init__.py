"""The rules of the game: no input, no output, no clock. Read round.py first."""
