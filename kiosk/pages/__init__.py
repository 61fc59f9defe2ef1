"""Scanned image in, clean searchable page out; pages in, PDF/A out."""
