"""A search as one HTML file that needs no server."""
