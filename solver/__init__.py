"""Load, solve and verify Sokoban levels."""
