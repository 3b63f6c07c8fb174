"""The reproducibility report: findings laid out as one HTML file, with their data beside it."""
