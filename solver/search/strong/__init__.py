"""The strong algorithms: several searches that take turns on one level. Private."""
