"""Words and figures for people, and the process's streams, files and signals."""
