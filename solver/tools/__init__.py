"""What is built on searches: hints, checks, shorter solutions, analyses and new levels."""
