"""Running other people's players, and surviving their mistakes."""
