"""The pages, and the routes that they call."""
