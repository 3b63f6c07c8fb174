"""The audit: from the printed tables and new runs to findings, as plain data."""
