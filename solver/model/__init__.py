"""Levels, the plain rules of the game, and solutions."""
