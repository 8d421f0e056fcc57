"""All the lessons as static files, for a host that runs nothing."""
