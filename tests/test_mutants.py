"""What the mutation script changes. It needs the `mutation` extra."""

import pytest

pytest.importorskip("cosmic_ray")

SOURCE = """
@cache
def f(x: int | None, *, y: tuple[int, 3]) -> int | None:
    z: int | None = not x
"""


def test_code_is_mutated_but_not_annotations_and_not_into_bad_syntax(tmp_path):
    from scripts.mutants import is_python, mutants

    (file := tmp_path / "f.py").write_text(SOURCE, "utf-8")
    changed = [m.text for m in mutants(file, decorators=True) if is_python(m)]
    assert changed == [
        "without @cache",
        "def f(x: int | None, /, y: tuple[int, 3]) -> int | None:",
        "z: int | None =  x",
    ]
