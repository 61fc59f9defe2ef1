"""Documents, ink geometry, placement, seal and verification."""
