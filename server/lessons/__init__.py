"""Lesson files, and the searches that fill in their figures. docs/lessons.md describes them."""
