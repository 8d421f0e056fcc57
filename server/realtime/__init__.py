"""The socket: each connected tab, and what its events do."""
