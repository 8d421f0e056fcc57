"""What runs inside a worker process. Nothing here imports Flask or gevent."""
