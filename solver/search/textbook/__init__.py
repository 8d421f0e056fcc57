"""The textbook algorithms. Start with best_first.py, which is A* in plain Python."""
