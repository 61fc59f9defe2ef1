"""The only Qt code: one window, its screens and their look."""
