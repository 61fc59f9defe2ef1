"""Spoken guidance through the real speech-dispatcher, whose output module writes to a file."""

import asyncio
import subprocess

import pytest

from kiosk.api import Notice, Phrase, Subject
from kiosk.api.views import Greeting
from kiosk.ui.screens.options import Preferences
from tests.steps.signature.samples import pages, paragraphs, reading
from tests.ui.person import at_a_window

pytestmark = pytest.mark.qt
MODULE = """
GenericExecuteSynth "printf '%s: %s\\n' '$LANGUAGE' '$DATA' >> {folder}/heard"
GenericMaxChunkLength 1000
GenericLanguage "en" "en" "utf-8"
GenericLanguage "de" "de" "utf-8"
AddVoice "en" "MALE1" "voice"
AddVoice "de" "MALE1" "voice"
"""
SERVER = """
AudioOutputMethod "libao"
AddModule "file" "sd_generic" "{folder}/file.conf"
DefaultModule file
SymbolsPreproc "no"
"""


@pytest.fixture
async def heard(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("speech")
    (folder / "speechd.conf").write_text(SERVER.format(folder=folder))
    (folder / "file.conf").write_text(MODULE.format(folder=folder))
    (folder / ".libao").write_text("default_driver=null\n")
    (folder / "heard").touch()
    for name in ("HOME", "XDG_RUNTIME_DIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.setenv("SPEECHD_ADDRESS", f"unix_socket:{folder}/socket")
    with subprocess.Popen(["speech-dispatcher", "-s", "-t", "0", "-C", folder, "-S", folder / "socket"]) as server:
        async with asyncio.timeout(30):
            while not (folder / "socket").exists():
                await asyncio.sleep(0.01)
        yield lambda: (folder / "heard").read_text()
        server.terminate()


async def test_nothing_personal_is_spoken_without_headphones(clock, heard):
    with at_a_window(clock) as person:
        person.window.present(Greeting(Subject("Sample V.")))
        await person.press("F1")
        await person.until(lambda: "Begin" in heard() and "Help" in heard(), "the buttons, with the header's")
        assert "en: There is something here for you" in heard() and "private" in heard() and "Sample" not in heard()
        await person.press("F2")
        await person.until(lambda: "Sample V" in heard(), "the name")
        await person.press("Tab")
        await person.until(lambda: heard().count("Decline") == 2, "the focused button")

        person.window.greet("de")
        await person.until(lambda: not any("_speak" in repr(task) for task in asyncio.all_tasks()), "silence")
        person.window.present(Notice(Phrase("Thank you"), (Phrase("Dear {name}", values={"name": "Other"}),)))
        await person.press("F1")
        await person.until(lambda: "de: Weiter" in heard(), "German")
        assert "de: Vielen Dank" in heard() and "Other" not in heard()
        person.window.greet(None)
        await person.until(lambda: not any("_speak" in repr(task) for task in asyncio.all_tasks()), "silence")


async def test_a_slow_page_is_not_read_out_after_the_headphones_come_off(clock, heard):
    asked, may_answer = asyncio.Event(), asyncio.Event()

    async def slow_paragraphs(page):
        asked.set()
        await may_answer.wait()
        return await paragraphs(page)

    with at_a_window(clock) as person:
        person.window.present(reading(pages=pages(paragraphs=slow_paragraphs)))
        await person.press("F1")
        await person.until(lambda: "put on headphones" in heard() and "The document" in heard(), "the offer")
        await person.press("F2")
        await asked.wait()
        await person.press("F2")
        may_answer.set()
        await person.until(lambda: heard().count("put on headphones") == 2, "the offer again")
        assert "Your visit" not in heard()
        await person.press("F2")
        await person.until(lambda: "look after your badge" in heard(), "the document")
        person.window.greet(None)
        await person.until(lambda: not any("_speak" in repr(task) for task in asyncio.all_tasks()), "silence")


async def test_a_listener_turns_whole_pages_and_hears_all_of_each(clock, heard):
    with at_a_window(clock) as person:
        person.window.present(reading())
        await person.press("F1")
        await person.press("F2")
        await person.until(lambda: "On page 1" in heard(), "the first page")
        await person.tap("Next page")
        await person.until(lambda: "On page 2" in heard(), "the second page")
        assert heard().count("Your visit") == 2
        person.window.greet(None)
        await person.until(lambda: not any("_speak" in repr(task) for task in asyncio.all_tasks()), "silence")


async def test_speech_that_does_not_work_is_said_on_the_screen(clock, tmp_path, monkeypatch):
    monkeypatch.setenv("SPEECHD_ADDRESS", f"unix_socket:{tmp_path}/nothing")
    monkeypatch.setenv("SPEECHD_CMD", "/bin/false")
    with at_a_window(clock) as person:
        person.window.present(Greeting(Subject()))
        await person.press("F1")
        assert not (await person.sees(Preferences)).speech
        assert "This station cannot speak just now. Please ask at the desk." in person.texts()
