"""Holds someone's own search, or a part of one, against the rules and the true costs."""
