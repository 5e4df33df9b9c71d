"""Strategy charts, exact odds, the solver and card counts. docs/odds.md explains the method."""
