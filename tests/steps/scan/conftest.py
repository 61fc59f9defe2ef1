import pytest


@pytest.fixture
def scanner(sandbox, stage):
    stage.tables["scanner"] = {"auto": True, "resolution": 150}
    return sandbox.scanner
