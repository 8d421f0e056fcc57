"""The web server and the command's entry point. Nothing here is public API."""
