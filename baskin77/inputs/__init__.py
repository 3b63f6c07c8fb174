"""Reads and checks what users bring: decks, correlation matrices, observations and tables."""
