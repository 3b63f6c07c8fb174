"""What the dissertation fixes: its design, bands, printed tables and pages."""
