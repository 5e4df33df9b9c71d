"""From a class's download to each student's player."""
