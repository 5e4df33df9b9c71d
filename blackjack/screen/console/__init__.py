"""Cells out and keys in, through curses or plain text."""
