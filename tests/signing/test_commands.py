"""`describe` and `verify`, which read the file in a copy of their own process."""

import json
import subprocess
import sys

import pytest

from tests.signing import pdfs
from tests.signing.places.layouts import before
from tests.support.running import KIOSK

CRASHING = """
import os, sys
from kiosk.cli.main import main
os.register_at_fork(after_in_child=lambda: os._exit(1))
main()
"""


def test_places_are_found_in_both_halves_of_a_long_document(tmp_path):
    pages = [before("Signature", 200) if number in (1, 60, 61, 120) else "" for number in range(1, 121)]
    (file := tmp_path / "long.pdf").write_bytes(pdfs.saved(pdfs.new(*pages)))
    detail = json.loads(subprocess.run([KIOSK, "describe", file], capture_output=True, check=True).stdout)
    assert [place["page"] for place in detail["places"]] == [1, 60, 61, 120]


@pytest.mark.parametrize("command", ["describe", "verify"])
def test_a_crash_while_reading_is_reported(tmp_path, command):
    (file := tmp_path / "any.pdf").write_bytes(pdfs.saved(pdfs.new()))
    (config := tmp_path / "kiosk.toml").write_text(f'[station]\ndata_dir = "{tmp_path}"\n')
    words = [sys.executable, "-c", CRASHING, command, file, "--config", config]
    ended = subprocess.run(words, capture_output=True, text=True)
    assert ended.returncode == 1 and "so damaged or complex" in ended.stdout + ended.stderr
