"""Draw the README's figure again: the report's opening picture."""

from pathlib import Path

import baskin77
from baskin77.reporting.paper.plots import readme_picture

target = Path(__file__).parent.parent / "docs" / "ridge.svg"
target.write_text(readme_picture(baskin77.audit(progress=True)), encoding="utf-8", newline="\n")
print(f"Wrote {target}")
