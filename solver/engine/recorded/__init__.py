"""Reading a trace: its lines, the positions in them, and the tree that they make."""
