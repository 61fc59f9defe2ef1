"""A station for the steps that a Patchwork agent cannot do itself."""
