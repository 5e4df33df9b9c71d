"""The built-in computer players, and the directory that finds and loads people's own."""
