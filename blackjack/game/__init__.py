"""Many rounds: seats, scores, events, and a thread to play them on."""
