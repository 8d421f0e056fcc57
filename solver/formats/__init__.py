"""Reading and writing level files. Private: use `sokoscope.solver.load`."""
