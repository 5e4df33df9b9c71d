"""What people do at the table. Start at loop.py."""
