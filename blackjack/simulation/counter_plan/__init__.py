"""A card counter's plan: the bets, the index plays, and what they win and risk."""
