"""Where the data folder is, unless the command line says."""

from pathlib import Path

from platformdirs import user_data_path


def default_data_dir() -> Path:
    return user_data_path("ttt-infinite", appauthor=False)
