"""Rules that prove a position dead."""
