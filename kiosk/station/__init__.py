"""Watches for actions, runs them in turn, and carries outcomes and files out."""
