"""Sets Django up, away from any real data, and runs the benchmark that is named."""

import os
import runpy
import sys
from pathlib import Path

import django

HERE = Path(__file__).parent

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
name = sys.argv.pop(1)
# A benchmark is a module in one of the folders, or a folder that has a `__main__`.
found = [*HERE.glob(f"*/{name}.py"), *(each.parent for each in HERE.glob(f"{name}/__main__.py"))]
if not found:
    sys.exit(f"There is no benchmark called {name}.")
module = ".".join(found[0].relative_to(HERE.parent).with_suffix("").parts)
runpy.run_module(module, run_name="__main__", alter_sys=True)
