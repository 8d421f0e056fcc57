"""Running a search: its settings, its steps and its result."""
