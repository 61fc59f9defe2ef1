"""What the session tells sway. Sway itself is tried by packaging/prove-deb."""

import re
import runpy
from pathlib import Path

import pytest

PACKAGING = Path(__file__).parents[2] / "packaging"
screen_commands = runpy.run_path(str(PACKAGING / "session/start_session.py"))["screen_commands"]


@pytest.fixture
def commands_for(tmp_path):
    def commands_for(text):
        (file := tmp_path / "screen.toml").write_text(text)
        return screen_commands(file)

    return commands_for


def test_the_installed_file_changes_nothing_until_its_examples_are_used(commands_for, capsys):
    text = (PACKAGING / "settings/screen.toml").read_text()
    assert commands_for(text) == []
    assert commands_for(re.sub(r"(?m)^#(?=\w)", "", text)) == [
        "output * transform 90",
        "output * scale 1.5",
        "output * disable\noutput HDMI-A-1 enable",
        "input type:keyboard xkb_layout de",
    ]
    assert not capsys.readouterr().err


@pytest.mark.parametrize("line", ["rotation = 45", "scale = 0", "scale = 4.5", 'output = "a b"', "rotate = 90"])
def test_a_mistake_is_named_and_the_rest_is_used(commands_for, capsys, line):
    assert commands_for(f'{line}\nkeyboard = "fr"') == ["input type:keyboard xkb_layout fr"]
    assert f": {line.split()[0]}, which" in capsys.readouterr().err


def test_a_broken_or_missing_file_still_gives_a_screen(commands_for, capsys, tmp_path):
    assert commands_for("rotation =") == screen_commands(tmp_path / "missing.toml") == []
    assert capsys.readouterr().err.count("cannot be read") == 2


def test_sway_has_no_bindings_and_no_terminal_keys():
    config = (PACKAGING / "session/sway.conf").read_text()
    assert not re.search(r"(?m)^\s*(bind|include|bar)", config)
    assert "xkb_options srvrkeys:none" in config
