"""The levels that ship with Sokoscope."""
