"""What runs in a plugin's own process, so that nothing it does by accident can harm a search.

../process.py is the other end. Requests and replies are lines of JSON. Before its reply, a search
also writes the lines of its trace.
"""
