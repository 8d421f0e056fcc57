"""Makes a solution shorter, one stretch of it at a time."""
