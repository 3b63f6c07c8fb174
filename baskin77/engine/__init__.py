"""The study in double precision, with each 1977 defect on or off. `select` shares its rules."""
