"""The command line, and what it says when it cannot go on."""

import os
import subprocess
import sys

import pytest

from game import __version__
from game.ai.opponent import Level
from game.cli.arguments import parse
from game.cli.failure import CommandFailed
from game.engine import Rules
from game.match.terms import Opening
from tests.namespaces import ROOT


def run(*arguments, env=None):
    command = [sys.executable, "-m", "game", *arguments]
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--mode online", "local, computer"),
        ("--rules chess", "infinite, memory, classic"),
        ("--first-to 0", "1 to 99"),
        ("--size 1280", "1280x720"),
        ("--size 10x10", "320 to 8192"),
        ("--fullscreen --size 800x600", "cannot be used together"),
        ("--host 12345", "4 digits"),
        ("--host --join 1234", "cannot be used together"),
        ("--join 1234@1.2.3", "IPv4"),
        ("--broker http://ann:hunter2@a.example", "mqtt://"),
        ("mqtt://ann:hunter2@a.example", "invalid choice"),
        ("bot", "--host"),
        ("bot --host --delay nan", "seconds"),
        ("--mode local --players Ann", "2 to 8 names"),
        ("--players A,B,C,D,E,F,G,H,I", "room for 8"),
        ("--players Ann,Bob,ANN", "ANN is playing already"),
        ("--players Ann,Bartholomew-Jo", "longer than 12"),
        ("--mode computer --players Ann,Bob", "--mode local"),
        ("--phones --host", "--phones and --host cannot be used together"),
        ("--phones --join 1234", "--phones and --join cannot be used together"),
        ("--phones --mode computer", "--phones goes with no command"),
        ("--phones history", "--phones goes with no command"),
        ("--phones --slip-limit 3", "--slip-limit needs --rules memory"),
        ("--phones --rules classic --start dealt", "does not go with --rules classic"),
        ("--join 1234 --party knockout", "--party is for"),
        ("--party knockout bot --host", "--party is for"),
        ("--host --players Ann,Bob", "--players is for"),
        ("--mode local --players Ann,Bob --helper Cy", "'Cy' is not one of --players"),
        ("--mode local --helper Ann", "'Ann' is not one of --players"),
        ("--party league", "stays-on, knockout"),
        ("--frobnicate", "--frobnicate"),
    ],
)
def test_wrong_arguments_are_refused_with_their_cause(arguments, cause):
    with pytest.raises(CommandFailed) as refusal:
        parse(arguments.split())
    assert refusal.value.status == 2
    assert cause in str(refusal.value)
    assert "hunter2" not in str(refusal.value)


def test_a_refusal_is_one_line_on_standard_error():
    done = run("--frob\nnicate")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.splitlines() == ["ttt-infinite: unrecognized arguments: --frob nicate"]


def test_the_rules_default_to_memory_only_against_the_computer():
    assert parse(["--mode", "computer"]).rules is Rules.MEMORY
    assert parse(["--mode", "local"]).rules is Rules.INFINITE
    assert parse(["--mode", "computer"]).level is Level.CASUAL


@pytest.mark.parametrize("way", ["--mode local", "--mode computer", "--host", "--phones"])
def test_a_match_from_the_command_line_is_endless_unless_it_is_given_a_length(way):
    terms = parse(way.split()).terms
    assert (terms.first_to, terms.start, terms.slip_limit) == (None, Opening.EMPTY, None)


def test_arguments_are_read_as_people_type_them():
    args = parse(["--rules", "Classic", "--size", "1280X720", "analyse", "2", "7"])
    assert (args.rules, args.size, args.moves) == (Rules.CLASSIC, (1280, 720), "2 7")


def test_a_party_is_read_as_people_type_it():
    args = parse(["--mode", "local", "--players", "Ann, Bob ,Mary Jo,", "--party", "Stays On"])
    assert (args.players, args.party.value) == (("Ann", "Bob", "Mary Jo"), "stays-on")


def test_a_host_opens_a_party_only_if_it_is_given_a_format():
    assert "party" in parse(["--host", "--party", "stays-on"]).given
    assert "party" not in parse(["--host"]).given


def test_helpers_are_spelled_as_the_players_are():
    helpers = ["--helper", " cy ", "--helper", "ANN", "--helper", "Cy"]
    assert parse(["--players", "Ann,Bob,Cy", *helpers]).helpers == ("Cy", "Ann")
    assert parse([]).helpers == ()


@pytest.mark.parametrize("command", [[], ["bot", "--host"]])
def test_each_broker_that_is_given_is_used_once(command):
    brokers = ["--broker", "mqtt://a", "--broker", "wss://b", "--broker", "MQTT://a:1883"]
    assert [broker.host for broker in parse([*command, *brokers]).brokers] == ["a", "b"]
    assert parse(command).brokers == ()


def test_brokers_before_and_after_a_command_are_all_used():
    args = parse(["--broker", "mqtt://a", "bot", "--host", "--broker", "wss://b"])
    assert [broker.host for broker in args.brokers] == ["a", "b"]


def test_the_version_is_printed():
    assert run("--version").stdout == f"ttt-infinite {__version__}\n"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_with_no_display_it_says_so_and_does_not_run_unseen(tmp_path):
    done = run("--events", "--data-dir", tmp_path, env={"PATH": os.environ["PATH"]})
    assert (done.returncode, done.stdout) == (1, "")
    (line,) = done.stderr.splitlines()
    assert "no display" in line
