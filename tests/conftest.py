import os

import pytest
from hypothesis import settings

from tests.support import Folder

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """The workers of one test run share it."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    os.environ["XDG_CACHE_HOME"] = str(shared / "cache")


@pytest.fixture
def folder(tmp_path):
    """An empty folder with an awkward name, to run the judge in."""
    path = tmp_path / "my 문제 [1]'s"
    path.mkdir()
    return Folder(path)
