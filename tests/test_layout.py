"""Each folder of the package imports only from those above it in docs/architecture.md."""

import re

from tests.helpers import ROOT

PAGE = (ROOT / "docs/architecture.md").read_text("utf-8")
FOLDERS = re.findall(r"^\| `(\w+)/` \| [^|]+\|$", PAGE, re.MULTILINE)


def test_folders_import_one_way():
    package = ROOT / "baskin77"
    assert set(FOLDERS) == {path.parent.name for path in package.glob("*/__init__.py")}
    for level, folder in enumerate(FOLDERS):
        for file in (package / folder).rglob("*.py"):
            used = re.findall(r"^\s*(?:from|import) baskin77\.(\w+)", file.read_text("utf-8"), re.M)
            assert not set(used) & set(FOLDERS[level + 1 :]), file
