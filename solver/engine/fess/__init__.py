"""Feature-space search (FESS) over macro moves, forward by pushes or backward by pulls."""
