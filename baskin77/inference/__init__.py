"""Infers the 15 unpublished populations, and measures how far the inference can be trusted."""
