"""The search loop and the parts that it is assembled from."""
