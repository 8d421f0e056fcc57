"""The search engine, compiled by Cython. Private: use `sokoscope.solver.Search`."""
