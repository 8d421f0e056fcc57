"""What a feature-space search steers by: its scores, its cells and its advisors."""
