"""Students' own heuristics and dead-state tests. docs/plugins.md describes them."""
