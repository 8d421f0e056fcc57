"""The traces that the server holds: those that were uploaded, and the one that it was given."""
