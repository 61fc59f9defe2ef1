"""A module per step: its arguments, and one coroutine that tells the person's story."""
