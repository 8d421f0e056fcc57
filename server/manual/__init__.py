"""The manual that Help opens, and the commands that it and our messages tell a user to type."""
