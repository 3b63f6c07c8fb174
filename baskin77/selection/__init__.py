"""The study's methods, corrected, on a user's own data."""
