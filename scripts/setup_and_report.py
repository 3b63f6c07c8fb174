"""Install the project into .venv and write the report. Arguments go to `baskin77 report`."""

import sys

from environment import PYTHON, call, install_project

install_project()
sys.exit(call(PYTHON, "-m", "baskin77", "report", *sys.argv[1:]))
