import pytest

from tests.table.evening import Evening


@pytest.fixture
def evening(tmp_path):
    with Evening(tmp_path) as evening:
        yield evening
