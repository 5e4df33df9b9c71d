"""Who is playing, how they stand, and the saved game. Start at match.py."""
