"""The ways in which the game reaches a player."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib  # comes with pytest

ROOT = Path(__file__).parent.parent
REQUIREMENTS = re.findall(r"^\w.*", (ROOT / "requirements.txt").read_text("utf-8"), re.MULTILINE)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    [path] = WheelBuilder(str(ROOT)).build(
        directory=str(tmp_path_factory.mktemp("dist")), versions=["standard"]
    )
    return path


def test_requirements_txt_names_just_what_pyproject_does():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    for_tests = [f"{each}  # tests only" for each in extras["test"]]
    for_building = [f"{each}  # build only" for each in extras["build"]]
    assert project["dependencies"] + for_tests + for_building == REQUIREMENTS


@pytest.mark.parametrize(
    ("system", "machine", "python", "expected"),
    [
        ("win32", "AMD64", "3.10", "pygame"),
        ("win32", "AMD64", "3.13", "pygame"),
        ("win32", "AMD64", "3.14", "pygame-ce"),
        ("win32", "ARM64", "3.11", "pygame-ce"),
        ("win32", "ARM64", "3.14", "pygame-ce"),
        ("darwin", "arm64", "3.13", "pygame"),
        ("darwin", "x86_64", "3.10", "pygame"),
        ("darwin", "arm64", "3.14", "pygame-ce"),
        ("linux", "x86_64", "3.13", "pygame"),
        ("linux", "aarch64", "3.11", "pygame"),
        ("linux", "x86_64", "3.15", "pygame-ce"),
    ],
)
def test_each_system_gets_one_pygame_that_has_a_wheel_for_it(system, machine, python, expected):
    where = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    pygames = [Requirement(line) for line in REQUIREMENTS if line.startswith("pygame")]
    assert [each.name for each in pygames if each.marker.evaluate(where)] == [expected]


def test_pygame_ce_is_held_below_3_which_is_to_drop_a_call_that_the_window_needs():
    [versions] = [Requirement(line).specifier for line in REQUIREMENTS if "pygame-ce" in line]
    assert list(versions.filter(["2.5.8", "3.0.0"])) == ["2.5.8"]


def test_a_wheel_holds_the_game_and_its_assets_and_nothing_else(wheel):
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    sources = (path for path in ROOT.glob("game/**/*.*") if path.suffix in (".py", ".sql"))
    code = {path.relative_to(ROOT).as_posix() for path in sources}
    assets = {f"game/_{path.relative_to(ROOT).as_posix()}" for path in ROOT.glob("assets/**/*.*")}
    assert assets
    assert code | assets <= packed
    assert all(name.startswith("game/") for name in packed)


@pytest.mark.slow
def test_the_installed_command_works_from_another_folder(wheel, tmp_path):
    pytest.importorskip("pip")
    target = tmp_path / "installed"
    install = ["pip", "install", "--no-index", "--no-deps", "--target", target, wheel]
    subprocess.run([sys.executable, "-m", *install], check=True)
    command = shutil.which("ttt-infinite", path=target / "bin")
    output = subprocess.check_output(
        [command, "analyse", "--json"], cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(target)}
    )
    assert json.loads(output)["plies"] == 13


def test_no_field_hides_a_name_that_its_class_uses_as_a_type():
    """From Python 3.14 annotations are read late, when such a name has come to mean the field."""
    hidden = []
    for path in (ROOT / "game").rglob("*.py"):
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        for class_ in (node for node in nodes if isinstance(node, ast.ClassDef)):
            fields = [each for each in class_.body if isinstance(each, ast.AnnAssign)]
            parts = (part for field in fields for part in ast.walk(field.annotation))
            types = {part.id for part in parts if isinstance(part, ast.Name)}
            hidden += [(class_.name, each.target.id) for each in fields if each.target.id in types]
    assert hidden == []
