"""`calibrate`: one set of populations that fits a set of tables. The audit does not use it."""
