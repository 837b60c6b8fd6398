"""One file for all that a reader keeps in their browser."""
