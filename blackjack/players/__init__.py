"""The built-in computer players, and the loading of people's own."""
