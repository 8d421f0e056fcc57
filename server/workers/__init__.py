"""The worker processes, which do all the computing, and the server's side of them."""
