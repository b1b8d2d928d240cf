"""Arguments and commands: the one place where the parts are wired together."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start a pool that nothing uses
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # standard output is the event stream's
