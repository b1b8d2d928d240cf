"""Every release's folder shows today what it showed then. For 1.0 and 1.1, that is as 1.2 did."""

import json
import re
from contextlib import closing

import pytest

from game.ai.rating import RATED_RULES
from game.storage import connection
from game.storage.store import Store
from tests.storage.conftest import FOLDERS, FROZEN, SAMPLES, copy_sample
from tests.storage.shown import PARTS
from tests.storage.trouble import contents


def frozen(sample):
    """But for the arcade, which is no longer a rival."""
    shown = json.loads((FROZEN / f"{sample.replace('/', '-')}.json").read_text())
    for _name, _card, rivals in shown["players"]:
        rivals.pop("Arcade", None)
    return shown


def in_lower_case(names):
    """A name now has one spelling, where 1.2 offered the last that was typed."""
    return [[name.lower(), face] for name, face in names]


@pytest.mark.parametrize("sample", FOLDERS)
def test_it_shows_what_it_showed(sample, tmp_path):
    before, expected = contents(SAMPLES / sample), frozen(sample)
    store = Store(copy_sample(sample, tmp_path))
    shown = {part: PARTS[part](store) for part in expected}
    assert in_lower_case(shown.pop("names")) == in_lower_case(expected.pop("names"))
    assert shown == expected
    assert store.progress("Nobody").ratings(RATED_RULES[0]).rounds == 0
    store.close()
    assert (store.take_notices(), contents(SAMPLES / sample)) == ([], before)


def test_a_new_database_has_the_tables_of_its_versions_sample(tmp_path):
    """A change to the schema takes a new version, and a step that upgrades the old."""

    def schema(sql):
        query = "SELECT sql FROM sqlite_master WHERE sql IS NOT NULL ORDER BY name"
        return [re.sub("--.*", "", text).split() for (text,) in sql.execute(query)]

    with closing(connection.open_to_read(copy_sample("v2.0", tmp_path) / "records.db")) as released:
        assert schema(released) == schema(connection.empty())
