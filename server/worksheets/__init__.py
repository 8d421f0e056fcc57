"""Exam questions and their keys: a short search to work by hand."""
