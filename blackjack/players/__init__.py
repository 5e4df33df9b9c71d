"""The built-in computer players, and what it takes to load and run people's own."""
