import os

import pytest
from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_real_scanners(tmp_path_factory, monkeypatch):
    """SANE's default drivers broadcast on the network."""
    folder = tmp_path_factory.mktemp("sane")
    (folder / "dll.conf").touch()
    monkeypatch.setenv("SANE_CONFIG_DIR", str(folder))
