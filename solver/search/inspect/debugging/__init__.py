"""Breakpoints, and why a position was not generated."""
