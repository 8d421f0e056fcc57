"""Traces: the steps of a search by any program, read, written and shown as a timeline."""
