"""`patchwork-kiosk scan`, through real libsane and the practice scanner."""

import io

import pytest

from kiosk import settings
from kiosk.outcomes import KioskError, SettingsError
from kiosk.sandbox import paper, small_items
from kiosk.steps.scan import command
from tests.steps.scan.scanning import NAMES, load
from tests.support import pdf


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def scan(sandbox, tmp_path):
    loaded = settings.parse(sandbox.settings() | {"scanner": {"resolution": 150}}, tmp_path / "kiosk.toml")
    return lambda overwrite=False, **options: command.scan_to(tmp_path / "out.pdf", loaded, options, overwrite)


def test_separators_give_numbered_files_that_are_never_overwritten(scan, sandbox, tmp_path):
    load(sandbox.scanner, "ALPHA")
    sandbox.scanner.load(paper.separator())
    load(sandbox.scanner, "BRAVO")
    facts = scan(split="Separator", expect_text=["bravo", "ECHO"])
    assert [pdf.page_names(tmp_path / f"out-{n}.pdf", NAMES) for n in (1, 2)] == [["ALPHA"], ["BRAVO"]]
    assert command.summary(facts).endswith("2 blank side(s) left out\nFound: bravo\nNot found: ECHO")
    with pytest.raises(KioskError, match=r"out-1\.pdf exists"):
        scan(split=1)


def test_overwriting_deletes_an_earlier_scans_parts_and_no_other_file(scan, sandbox, tmp_path):
    load(sandbox.scanner, "ALPHA", "BRAVO", "CHARLIE")
    scan(split=1, sides="one")
    annotated, copied = tmp_path / "out-3.pdf", tmp_path / "out-4.pdf"
    annotated.write_bytes(annotated.read_bytes() + b"% a note\n")
    copied.write_bytes((tmp_path / "out-2.pdf").read_bytes())
    load(sandbox.scanner, "DELTA")
    facts = scan(split=1, sides="one", overwrite=True)
    assert sorted(tmp_path.glob("out*")) == [tmp_path / "out-1.pdf", annotated, copied]
    assert pdf.page_names(tmp_path / "out-1.pdf", NAMES) == ["DELTA"]
    assert facts["not_from_this_scan"] == [annotated, copied]
    assert "out-3.pdf is not from this scan" in command.summary(facts)


def test_a_jam_is_put_in_a_persons_words_and_the_next_run_carries_on(scan, sandbox, tmp_path):
    load(sandbox.scanner, "ALPHA", "BRAVO")
    sandbox.scanner.jam(after_sheets=1)
    with pytest.raises(KioskError, match=r"at once\. Please clear the scanner\. \(paper_jam\)\n1 sheet"):
        scan(sides="one")
    sandbox.scanner.clear()
    assert pdf.page_names(scan(sides="one")["file"], NAMES) == ["ALPHA", "BRAVO"]


def test_a_person_at_the_terminal_confirms_another_count(scan, sandbox, monkeypatch, capsys):
    load(sandbox.scanner, "ALPHA BRAVO")
    monkeypatch.setattr("sys.stdin", Keyboard("\n"))
    assert scan(expected_pages=1)["pages"] == 2
    assert "There are 2 page(s)" in capsys.readouterr().err


@pytest.mark.parametrize("options", [{"split": "0"}, {"kind": "photo"}, {"expect_text": ["--"]}])
def test_a_wrong_option_is_named(scan, options):
    with pytest.raises(SettingsError, match=f"--{next(iter(options)).replace('_', '-')}: "):
        scan(**options)


@pytest.mark.parametrize("kind", ["document", "card"])
def test_an_empty_glass_is_named_and_the_next_run_scans_it_again(scan, sandbox, kind):
    with pytest.raises(KioskError, match="blank_document"):
        scan(source="glass", kind=kind)
    sandbox.scanner.put_on_glass(small_items.card_front())
    facts = scan(source="glass", kind=kind, expect_text=["Member"])
    assert (facts["pages"], facts["text_found"]) == (1, {"Member": True})


def test_a_question_without_a_terminal_is_named(scan, sandbox):
    sandbox.scanner.put_on_glass(paper.named_page("ALPHA"))
    with pytest.raises(KioskError, match="no terminal"):
        scan(source="glass", sides="both")
