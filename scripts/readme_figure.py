"""Draw the README's figure again: the report's first picture."""

from pathlib import Path

import baskin77
from baskin77.reporting.plots import pictures

target = Path(__file__).parent.parent / "docs" / "ridge.svg"
((_, svg),) = pictures(baskin77.audit(progress=True))["headline"]
target.write_text(svg, encoding="utf-8")
print(f"Wrote {target}")
