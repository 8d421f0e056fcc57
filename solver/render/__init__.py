"""Levels and solutions as pictures."""
