"""Close-up views of a search, for the page. Private."""
