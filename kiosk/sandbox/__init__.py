"""The practice Patchwork and the practice scanner, for the demo and the tests."""
