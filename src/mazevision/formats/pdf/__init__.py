"""PDF: reading pages, and writing answers, keys and sheets."""
