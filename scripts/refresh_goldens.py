"""Write the stored goldens again from the live Fortran. Run it after a change to legacy/."""

from baskin77.programs import goldens

goldens.refresh()
print(f"Wrote {goldens.FOLDER}")
