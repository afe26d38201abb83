import shutil

import pytest
from learned.made_up import MEMBERS, load

from wsdb import Warehouse


@pytest.fixture(scope="session")
def three_file(empty_file, tmp_path_factory):
    warehouse = Warehouse(shutil.copy(empty_file, tmp_path_factory.mktemp("three")))
    for name in "abc":
        load(warehouse, name, size=60, kind="similarity")
    warehouse.combine(MEMBERS, name="learned", by="learned")
    return warehouse.path


@pytest.fixture
def three(three_file, tmp_path):
    """The datasets a, b and c, and the combination 'learned'."""
    return Warehouse(shutil.copy(three_file, tmp_path))
