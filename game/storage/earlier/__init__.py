"""All that knows the files of versions 1.0 to 1.2. It is only loaded when some are found."""

from contextlib import suppress
from pathlib import Path

KEPT_IN = "imported"  # the folder to which they are moved

SAVES = (
    *("continue.json", "arcade.json"),
    *(f"continue-{slot}.json" for slot in ("local", "party", "computer")),
    *(f"save-{slot}.json" for slot in ("local", "party", "computer", "arcade")),
)
_LISTS = "names", "history", "scores", "puzzles", "ratings", "deals", "tips"


def find(folder: Path) -> list[Path]:
    names = *(f"{name}.jsonl" for name in _LISTS), *SAVES, "renaming.json"
    with suppress(OSError):
        return [folder / name for name in names if (folder / name).is_file()]
    return []
