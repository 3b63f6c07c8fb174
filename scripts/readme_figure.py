"""Draw the README's figure again: the report's opening picture."""

from pathlib import Path

import baskin77
from baskin77.reporting.paper.figures import figures
from baskin77.reporting.paper.page import figure_file

target = Path(__file__).parent.parent / "docs" / "ridge.svg"
lead = figures(baskin77.audit(progress=True).findings)["lead"]
target.write_text(figure_file(lead), encoding="utf-8", newline="\n")
print(f"Wrote {target}")
