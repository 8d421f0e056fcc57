"""The search for proved fewest pushes. docs/optimal.md says why each part keeps the proof."""
