from pathlib import Path

import pytest

from kiosk import settings
from kiosk.outcomes import SettingsError

CLEAN = """\
[patchwork]
url = "https://patchwork.example"
api_key_file = "key"
subject = "Empfang Süd"
[station]
steps = ["scan_document"]
[screen]
language = "de"
"""


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "kiosk.toml").write_bytes(text.encode(encoding))
        return settings.load(tmp_path / "kiosk.toml")

    return load


@pytest.mark.parametrize(
    "variant",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("[station]", "[Station]").replace("subject", "SUBJECT").replace('"de"', '"DE"'),
        CLEAN.replace('["scan_document"]', '"Scan_Document"'),
        CLEAN.replace('.example"', '.example/v1/loom/ "'),
    ],
)
def test_a_file_as_people_save_it_means_the_same(load, variant):
    assert load(variant) == load(CLEAN)


def test_paths_start_from_the_files_folder_and_take_variables(load, tmp_path, monkeypatch):
    assert load(CLEAN).patchwork.api_key_file == tmp_path / "key"
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", "/run/credentials/x")
    loaded = load(CLEAN.replace('"key"', '"$CREDENTIALS_DIRECTORY/key"'))
    assert str(loaded.patchwork.api_key_file) == "/run/credentials/x/key"


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("[station]\ntimeout_secnds = 5", r"timeout_secnds is not a setting \(did you mean station.timeout_seconds"),
        ("[staton]", "staton is not a setting"),
        ("[station]\ntimeout_seconds = 0", "station.timeout_seconds"),
        ("[station]\ntimeout_seconds = true", "station.timeout_seconds"),
        ("[station]\nname = 'a'\nNAME = 'b'", "two letter cases"),
        ("[station]\ndata_dir = ''", "station.data_dir"),
        ("[patchwork]\nurl = 'http://patchwork.example'", "patchwork.url must start with https"),
        ("[patchwork]\nurl = 'http://127.0.0.1.example'", "https"),
        ("[patchwork]\nurl = 'https://name:secret@patchwork.example'", "must not hold a name or password"),
        ("[patchwork]\napi_key_file = 'key'", "subject"),
        ("[patchwork]\nmint_url = 'https://a.example'", "mint_secret_file"),
        ("[delivery]\nurl = 'ftp://a.example'", "delivery.url"),
        ("[documents]\nsource = 'https://{document_id}.example/'", "documents.source"),
        ("[station\n", "not valid TOML.*line 1"),
    ],
)
def test_a_mistake_is_named(load, text, says):
    with pytest.raises(SettingsError, match=says):
        load(text)


def test_another_encoding_is_named(load):
    with pytest.raises(SettingsError, match="UTF-8"):
        load(CLEAN, "utf-16")


@pytest.mark.parametrize("content", ["sk_1", "sk_1\r\n", "\ufeff sk_1 \n\n"])
def test_a_secret_as_people_save_it(tmp_path, content):
    (tmp_path / "secret").write_text(content)
    assert settings.read_secret(tmp_path / "secret") == "sk_1"


def test_a_bad_secret_is_not_quoted(tmp_path):
    (tmp_path / "secret").write_text("sk_1\nsk_2")
    with pytest.raises(SettingsError) as error:
        settings.read_secret(tmp_path / "secret")
    assert "sk_" not in str(error.value)


def test_the_manual_lists_every_key():
    manual = (Path(__file__).parents[1] / "docs/settings.md").read_text()
    assert [key for key in settings.known_keys() if f"{key.partition('.')[2]}`" not in manual] == []


def test_the_users_own_file_comes_before_the_installers(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setattr(settings, "SYSTEM_FILE", tmp_path / "etc" / "kiosk.toml")
    own = tmp_path / "patchwork-kiosk" / "kiosk.toml"
    assert (settings.default_file(), settings.setup_command()) == (own, "patchwork-kiosk setup")
    settings.SYSTEM_FILE.parent.mkdir()
    assert (settings.default_file(), settings.setup_command()) == (settings.SYSTEM_FILE, "sudo patchwork-kiosk setup")
    own.parent.mkdir()
    own.touch()
    assert settings.default_file() == own
