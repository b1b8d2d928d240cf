"""Makes every property test quick and the same on every run, and lets CI skip nothing."""

import os
import traceback

import pytest
from hypothesis import HealthCheck, settings

from game import i18n
from game.storage import writer

os.environ["LANGUAGE"] = "en"  # whatever the machine's is, here and in every game that is started

# These need Wine or a finished build, so they run only when named, as .ci/run does.
collect_ignore = ["systems"]
pytest.register_assert_rewrite("tests.systems.player")

settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    max_examples=50,
    deadline=None,  # a busy machine is not a bug
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    i18n.set_screen_language(i18n.ENGLISH)


@pytest.fixture(autouse=True)
def no_write_fails_unseen(monkeypatch):
    """The writer's thread prints a bug and carries on. Here it fails the test."""
    bugs = []
    monkeypatch.setattr(writer, "print_exc", lambda: bugs.append(traceback.format_exc()))
    yield
    writer.wait()
    assert not bugs, bugs[0]


def pytest_sessionfinish(session):
    """However it came to be skipped, a test that CI did not run has not passed."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nIn CI, a skipped test is a failure.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
