"""Install the compilers and the project, and run the tests. Arguments go to pytest."""

import os
import sys

from environment import PYTHON, ROOT, call, install_compilers, install_project

os.chdir(ROOT)
install_compilers()
install_project("[test,lint]")
sys.exit(call(PYTHON, "-m", "pytest", "-q", "--numprocesses=2", "--dist=loadfile", *sys.argv[1:]))
