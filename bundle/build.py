"""Makes dist/ttt-infinite and an archive of it, for the system that this runs on."""

import platform
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pygame

from game import __version__
from game.cli.failure import PROGRAM
from game.ui.svg import load_svg
from game.ui.theme import TITLE

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
STAGE = ROOT / "build" / "bundle"
ICON = STAGE / "icon.png"  # PyInstaller makes each system's format from it

_ICON_PIXELS = 1024


def main() -> int:
    try:
        folder = _make_folder()
        archive = _make_archive(folder)
    except subprocess.CalledProcessError:
        sys.exit("The build failed: PyInstaller says why above.")
    except OSError as error:
        sys.exit(f"The build failed: {error}")
    print(f"Made {folder}\nand {archive} ({archive.stat().st_size / 1e6:.1f} MB)")
    return 0


def _make_folder() -> Path:
    folder = DIST / PROGRAM
    _empty(STAGE)
    pygame.image.save(load_svg("icon", _ICON_PIXELS), ICON)
    print("Building, which takes a minute...", file=sys.stderr, flush=True)
    options = ["--log-level=ERROR", f"--workpath={STAGE}", f"--distpath={STAGE}"]
    spec = ROOT / "bundle" / "game.spec"
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, spec], cwd=ROOT, check=True)

    _empty(folder)
    if sys.platform == "darwin":
        app = f"{TITLE}.app"
        shutil.move(STAGE / app, folder)
        (folder / PROGRAM).symlink_to(f"{app}/Contents/MacOS/{PROGRAM}")
    else:
        for part in (STAGE / PROGRAM).iterdir():
            shutil.move(part, folder)
    shutil.move(STAGE / "licences", folder)
    return folder


def _make_archive(folder: Path) -> Path:
    """A zip for Windows, and elsewhere a tar, which keeps links and the right to execute."""
    system = "macos" if sys.platform == "darwin" else platform.system().lower()
    name = f"{PROGRAM}-{__version__}-{system}-{platform.machine().lower()}"
    if system == "windows":
        return Path(shutil.make_archive(str(DIST / name), "zip", DIST, folder.name))
    path = DIST / f"{name}.tar.xz"
    with tarfile.open(path, "w:xz", preset=2) as archive:  # higher presets take minutes
        archive.add(folder, folder.name)
    return path


def _empty(folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
