"""Runs the 1977 program, as Fortran or as the port, and compares the two."""
