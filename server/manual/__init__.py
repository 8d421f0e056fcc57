"""The manual that Help opens: the files of docs/, as web pages."""
