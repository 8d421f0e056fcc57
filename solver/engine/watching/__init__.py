"""What is recorded about a search that someone is watching."""
