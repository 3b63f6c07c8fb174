"""The port's FORMAT against gfortran's own, on values that no run is likely to print."""

import subprocess

import numpy as np

from port import formats
from tests.conftest import require

FORM = "(2X,'A',F5.1,1X,F5.3/F9.3,2X)"
PROGRAM = f"""
real :: x
open (6, round='compatible')
do
  read (*, *, end=9) x
  write (6, "{FORM}") x, x, x
end do
9 end
"""


def test_every_kind_of_number_is_printed_as_gfortran_prints_it(tmp_path):
    (tmp_path / "f.f90").write_text(PROGRAM, "ascii")
    subprocess.run([require("gfortran"), "f.f90", "-o", "f.exe"], cwd=tmp_path, check=True)
    rng = np.random.default_rng(0)
    halves, edges = np.arange(0, 3, 1 / 16), [1e-9, 0.9996, 9.9996, 99.96, 999.96, 1e30, np.inf]
    sizes = np.concatenate([halves, edges, [np.nan], 10 ** rng.uniform(-5, 6, 500)])
    values = np.concatenate([sizes, -sizes]).astype(np.float32).tolist()
    cards = "\n".join(map(repr, values))
    printed = subprocess.run([tmp_path / "f.exe"], input=cards, capture_output=True, text=True)
    assert "".join(formats.write(FORM, [x, x, x]) for x in values) == printed.stdout


def test_a_card_is_read_by_its_columns():
    assert formats.read("(3F5.0)", "1.000-.250  .5 ignored") == [1, -0.25, 0.5]
