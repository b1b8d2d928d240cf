from tests.table.conftest import evening

__all__ = ["evening"]
