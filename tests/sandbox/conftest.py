import httpx
import pytest

from kiosk.sandbox.server import Sandbox


@pytest.fixture
def sandbox(tmp_path):
    with Sandbox(tmp_path) as sandbox:
        yield sandbox


@pytest.fixture
def http(sandbox):
    with httpx.Client(base_url=sandbox.url, trust_env=False) as client:
        yield client


@pytest.fixture
def api_key(sandbox):
    return {"Authorization": f"Bearer {sandbox.patchwork.api_key}", "Patchwork-Subject": sandbox.patchwork.subject}
