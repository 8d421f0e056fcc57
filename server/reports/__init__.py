"""The lab report: searches compared over a collection, as one page."""
