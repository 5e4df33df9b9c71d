"""What is on the screen, as cells, and the terminal that shows them."""
