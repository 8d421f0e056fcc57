"""Describing a level: its states, its shortest solutions and how hard it may be. Private."""
