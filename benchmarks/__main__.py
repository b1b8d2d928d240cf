"""Runs every benchmark, or those named: python -m benchmarks [NAME ...]"""

import sys
from importlib import import_module

NAMES = (
    "solver",
    "levels",
    "helper",
    "arcade",
    "window",
    "history",
    "online",
    "full_table",
    "phones",
)

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"there is no benchmark {unknown.pop()!r}: choose from {', '.join(NAMES)}")
for name in sys.argv[1:] or NAMES:
    print(f"\n{name}", flush=True)
    import_module(f"benchmarks.{name}").main()
