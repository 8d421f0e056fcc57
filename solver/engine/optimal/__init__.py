"""The search for proved fewest pushes. Start with loop.py.

docs/strong.md says why each part keeps the proof.
"""
