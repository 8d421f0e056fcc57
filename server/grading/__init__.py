"""Marking a class: its submissions are run on hidden levels, and every answer is replayed."""
