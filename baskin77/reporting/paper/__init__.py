"""The report: a short paper with appendices, in one HTML file beside its data."""
