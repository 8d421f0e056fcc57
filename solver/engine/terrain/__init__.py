"""What the strong searches know about the shape of a board and of a position."""
