"""Making new levels. Private: use `sokoscope generate`. docs/generator.md has the method."""
