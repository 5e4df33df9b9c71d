"""The strategy chart, the files that people keep one in, and those that we ship."""
