"""What a set of tables implies, learned from a bank of made-up studies."""
