"""Run the benchmarks: all of them, or those named. Nothing else should be running."""

import argparse
import subprocess
import sys

PARTS = ("peers", "lessons", "maths", "tables", "heap", "floor", "figures")

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(PARTS)}")
for part in parser.parse_args().parts or PARTS:
    if part not in PARTS:
        parser.error(f"there is no benchmark called {part}")
    # A process each, so that one part's memory and threads cannot slow the next.
    subprocess.run([sys.executable, "-m", f"benchmarks.{part}"], check=True)
