"""The archives in dist/, unpacked on a host with no Python and no source.

`.ci/run download` builds them and runs these. They use nothing but the program's own interface.
"""

import io
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin

import numpy as np
import pefile
import pytest
from PIL import Image, ImageGrab

from game import __version__
from game.net.phones.server import FILES
from tests.desktop import eventually
from tests.namespaces import PATIENCE, ROOT, Network
from tests.net.mosquitto import Mosquitto
from tests.systems.player import ROUND, WINE, Player, start_bot

ARCHIVES = {"linux": "*-linux-*.tar.xz", "windows": "*-windows-*.zip"}
CACHE = Path(os.environ.get("CI_CACHE", Path.home() / ".cache" / "ttt-infinite-ci"))
VERSION = f"ttt-infinite {__version__}"
windows_only = pytest.mark.parametrize("system", ["windows"], indirect=True)


@pytest.fixture(scope="session", params=ARCHIVES)
def system(request):
    return request.param


@pytest.fixture(scope="session")
def archive(system):
    [path] = (ROOT / "dist").glob(ARCHIVES[system])
    return path


@pytest.fixture(scope="session")
def unpacked(archive, tmp_path_factory):
    folder = tmp_path_factory.mktemp("downloads") / "Zoë's games"
    shutil.unpack_archive(archive, folder)
    return folder / "ttt-infinite"


@pytest.fixture
def homes():
    with Network() as network:
        yield network.homes()


@pytest.fixture
def player(system, unpacked, homes, tmp_path):
    host = homes[1]
    program = [unpacked / "ttt-infinite"]
    if system == "windows":
        program = [shutil.copy(WINE, tmp_path), "--keep-network", unpacked / "ttt-infinite.exe"]
    hide_python_and_source(host)
    with Player(host, tmp_path, *program) as started:
        started.env = {name: value for name, value in started.env.items() if "PYTHON" not in name}
        yield started


def hide_python_and_source(host):
    """Covers them with empty folders, on this host alone."""
    homes = {Path(sys.prefix), Path(sys.base_prefix), CACHE / "windows" / "python"} - {Path("/usr")}
    folders = [*homes, *Path("/usr/lib").glob("python3*"), ROOT]
    cover = 'for folder; do [ ! -d "$folder" ] || mount -t tmpfs none "$folder" || exit; done'
    host.run("sh", "-c", cover, "sh", *folders)
    for path in (ROOT / "game", os.__file__, np.__file__):
        host.run("test", "!", "-e", path)


def test_the_archive_is_at_most_50_mb(archive):
    assert archive.stat().st_size <= 50_000_000


def test_it_holds_every_asset(unpacked):
    assets = [path for path in (ROOT / "assets").rglob("*") if path.is_file()]
    assert assets
    for path in (*assets, *ROOT.glob("game/**/*.sql")):
        [copy] = unpacked.rglob(f"*{path.relative_to(ROOT)}")
        assert copy.read_bytes() == path.read_bytes()


def test_it_holds_the_licence_of_all_that_it_holds(unpacked):
    folder = unpacked / "licences"
    index = (folder / "README.txt").read_text("utf-8")
    assert "not known" not in index
    packages = "pygame", "numpy", "PyNaCl", "aiohttp", "yarl", "segno", "pyinstaller"
    for name in ("Python 3", *packages, "SDL\n", "OpenSSL\n"):
        assert f"\n{name}" in index
    texts = [path for path in folder.glob("*/**/*") if path.is_file()]
    assert all(f" {path.relative_to(folder)}\n" in index for path in texts)
    whole = b"".join(path.read_bytes() for path in texts)
    for words in (b"PYTHON SOFTWARE FOUNDATION", b"Sam Lantinga", b"Chakra Petch", b"GNU LESSER"):
        assert words in whole


def test_the_commands_print_and_read_as_they_do_from_the_source(player):
    assert player.ask("--version").stdout == f"{VERSION}\n"
    assert "--first-to" in player.ask("--help").stdout
    assert json.loads(player.ask("analyse", "--json").stdout)["plies"] == 13
    assert len(player.ask("analyse", "-", "--json", typed="27\n275\n").stdout.splitlines()) == 2
    refused = player.ask("--size", "1x1")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert refused.stderr == "ttt-infinite: argument --size: each side must be 320 to 8192\n"


def test_it_plays_a_round_with_sound_and_keeps_it_between_launches(player):
    sound = player.folder / "sound.raw"
    player.env |= {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": sound.name}
    game = player.open("--mode", "local", "--players", "Ann,\u05d3\u05df")  # this loads a library
    player.play_both_sides(game, ROUND[:7])
    eventually(lambda: sound.exists() and np.fromfile(sound, np.int16).max(initial=0) > 1000)
    player.close_window(game)

    game = player.open()
    player.key("Return")  # Continue
    player.play_both_sides(game, ROUND[7:])
    assert game.expect("round_over")["moves"] == ROUND
    player.close_window(game)
    assert player.history() == [ROUND]


def test_it_plays_through_a_broker(player, homes, tmp_path):
    server, _, other_home = homes
    with Mosquitto(tmp_path, server) as broker:
        player.env["SSL_CERT_FILE"] = str(broker.certificate)
        game = player.open("--host", "--broker", broker.url("mqtts"))
        join = ["--join", game.expect("hosting")["id"], "--rounds", "1"]
        bot = start_bot(other_home, *join, "--broker", broker.url())
        assert player.play_online(game, 1) == [bot.expect("round_over")]


def test_its_bot_plays_through_a_broker(player, homes, tmp_path):
    server, _, other_home = homes
    with Mosquitto(tmp_path, server) as broker:
        player.env["SSL_CERT_FILE"] = str(broker.certificate)
        bot = start_bot(other_home, "--host", "--broker", broker.url())
        join = ["--join", bot.expect("hosting")["id"], "--rounds", "1", "--delay", "0"]
        played = player.ask("bot", *join, "--level", "rookie", "--broker", broker.url("wss"))
        assert played.returncode == 0
        assert bot.expect("round_over") in map(json.loads, played.stdout.splitlines())


def test_a_phone_scans_its_code_loads_the_page_and_is_seated(player):
    game = player.open("--host")
    url = game.expect("hosting")["url"]
    assert eventually(lambda: scan(player)) == url

    curl = ["nsenter", f"--target={player.host.pid}", "--net", "curl", "--noproxy", "*", "-fsSN"]
    curl += ["--max-time", str(PATIENCE)]
    files = {urljoin(url, f"/page/{name}"): path for name, path in FILES.items()}
    for address, path in (files | {url: ROOT / "assets/page/index.html"}).items():
        assert subprocess.check_output([*curl, address]) == path.read_bytes()

    token = "a" * 32
    with subprocess.Popen([*curl, f"{url}/events?token={token}"], stdout=subprocess.PIPE) as events:
        try:
            assert events.stdout.readline()
            join = ["--json", json.dumps({"type": "order", "step": [0, 0], "name": "Zoë"})]
            subprocess.run([*curl, *join, f"{url}/say?token={token}"], check=True)
            assert game.expect("round_started")["o"] == "Zoë"
        finally:
            events.kill()


def test_it_passes_the_check_of_the_release_workflow(player):
    check = ["nsenter", f"--target={player.host.pid}", "--net", sys.executable, "bundle/try_out.py"]
    subprocess.run([*check, *player.command()], cwd=ROOT, env=player.env, check=True)


def scan(player):
    """What a camera reads on the screen."""
    picture = player.folder / "screen.png"
    ImageGrab.grab(xdisplay=player.env["DISPLAY"]).save(picture)
    return player.run("zbarimg", "--quiet", "--raw", "--nodbus", picture).strip()


def test_with_no_terminal_a_failure_shows_in_a_dialog(player, system):
    command = player.command("--size", "1x1")
    if system == "windows":  # `start` passes on no streams, like Explorer
        command[-3:-2] = ["start", "/wait", "/unix", command[-3]]
    nowhere = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    with subprocess.Popen(command, env=player.env, **nowhere) as game:
        try:
            eventually(lambda: "Tic Tac Toe Infinite" in player.run("wmctrl", "-l"))
            assert player.size()[1] < 200
            player.run("wmctrl", "-c", "Tic Tac Toe Infinite")
            assert game.wait(PATIENCE) == 2
        finally:
            game.kill()


@windows_only
def test_on_windows_it_prints_to_the_console_that_started_it(player):
    in_a_terminal = shlex.join(map(str, player.command("--version")))
    command = ["script", "--quiet", "--command", in_a_terminal, os.devnull]
    shown = subprocess.run(command, env=player.env, capture_output=True, timeout=PATIENCE).stdout
    assert __version__ in shown.decode()


@windows_only
def test_on_windows_it_has_its_icon_and_version_and_opens_no_console(unpacked):
    program = pefile.PE(unpacked / "ttt-infinite.exe")
    assert program.OPTIONAL_HEADER.Subsystem == pefile.SUBSYSTEM_TYPE["IMAGE_SUBSYSTEM_WINDOWS_GUI"]
    texts = program.FileInfo[0][0].StringTable[0].entries
    assert texts[b"ProductVersion"].decode() == __version__
    assert texts[b"FileDescription"] == b"Tic Tac Toe Infinite"
    data = bytes(program.__data__)
    icons = [
        Image.open(io.BytesIO(data[found.start() :])) for found in re.finditer(b"\x89PNG", data)
    ]
    largest = max(icons, key=lambda icon: icon.width).convert("RGB")
    commonest = max(largest.getcolors(256 * 256))[1]
    assert (
        "#{:02X}{:02X}{:02X}".format(*commonest) in (ROOT / "assets/sprites/icon.svg").read_text()
    )
