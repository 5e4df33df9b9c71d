"""Words and figures for people, and the streams and files that they go to."""
