"""Estimates of the cost that remains."""
