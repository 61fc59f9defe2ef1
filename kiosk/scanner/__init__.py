"""SANE, kept in a worker process that can be killed."""
