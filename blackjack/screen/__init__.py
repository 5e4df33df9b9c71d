"""The game for people: the host who runs it, the person who answers, and `watch`."""
