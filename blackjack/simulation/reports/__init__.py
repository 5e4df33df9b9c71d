"""Results as text, for people in 80 columns and for other programs."""
