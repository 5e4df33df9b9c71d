"""Files, standard output and the progress bar."""
