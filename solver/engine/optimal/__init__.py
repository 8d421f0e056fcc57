"""The search for proved fewest pushes. docs/strong.md says why each part keeps the proof."""
