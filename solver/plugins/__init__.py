"""Students' own heuristics, dead-state tests, keys and searches. docs/plugins.md describes them."""
