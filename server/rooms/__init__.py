"""Rooms and their votes. docs/rooms.md describes them."""
