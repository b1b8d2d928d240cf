"""What PyInstaller packs, and how. `bundle.build` runs this, and finishes the folder."""

import re
import sys
from pathlib import Path

from packaging.version import Version
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from bundle import licences
from bundle.build import ICON, ROOT, STAGE
from game import __version__
from game.cli.failure import PROGRAM
from game.ui.theme import TITLE

# Libraries import these only if they can. readline is under the GPL, and the rest are just large.
UNUSED = ["readline", "_uuid", "tkinter", "pkg_resources", "setuptools", "PIL", "psutil", "yaml"]
# Every Linux desktop has these, and its drivers need its own copies, which may be newer than ours.
FROM_THE_SYSTEM = re.compile(r"lib(stdc\+\+|gcc_s|X\w+|bsd|md|(glib|gthread)-2\.0|pcre2-8)\.so")


def windows_version():
    """What Explorer shows under Properties, and the firewall in its question."""
    from PyInstaller.utils.win32 import versioninfo as info  # imports on Windows only

    numbers = (*Version(__version__).release, 0)
    texts = {
        "ProductName": TITLE,
        "FileDescription": TITLE,
        "ProductVersion": __version__,
        "FileVersion": __version__,
        "OriginalFilename": f"{PROGRAM}.exe",
    }
    english, unicode = 0x0409, 0x04B0
    table = info.StringTable(
        f"{english:04X}{unicode:04X}", [info.StringStruct(*text) for text in texts.items()]
    )
    language = info.VarStruct("Translation", [english, unicode])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers),
        [info.StringFileInfo([table]), info.VarFileInfo([language])],
    )


found = Analysis(
    [str(ROOT / "bundle" / "launch.py")],
    pathex=[str(ROOT)],
    hiddenimports=[*collect_submodules("game"), "_cffi_backend"],  # PyNaCl imports it from C
    datas=[
        (str(ROOT / "assets"), "game/_assets"),
        *collect_data_files("game"),
        *collect_data_files("fontpkg_chakra_petch"),
        *collect_data_files("fontpkg_play"),
    ],
    excludes=UNUSED,
)
binaries = [entry for entry in found.binaries if not FROM_THE_SYSTEM.match(entry[0])]
packed = [*found.scripts, *found.pure, *binaries, *found.datas]
licences.write(STAGE / "licences", [(Path(source), kind) for _, source, kind in packed if source])

program = EXE(
    PYZ(found.pure),
    found.scripts,
    exclude_binaries=True,
    name=PROGRAM,
    console=False,
    icon=None if sys.platform == "linux" else str(ICON),
    version=windows_version() if sys.platform == "win32" else None,
)
folder = COLLECT(program, binaries, found.datas, name=PROGRAM)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{TITLE}.app",
        icon=str(ICON),
        version=__version__,
        bundle_identifier=f"game.{PROGRAM}",
        info_plist={
            "CFBundleVersion": __version__,
            "LSApplicationCategoryType": "public.app-category.board-games",
            "NSHighResolutionCapable": True,
            "NSLocalNetworkUsageDescription": "To find a friend's game, and let them join yours.",
        },
    )
