"""Cell widths and wording, for screens and reports alike."""
