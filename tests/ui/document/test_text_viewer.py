import asyncio
import random

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QFont

from kiosk.signing.geometry import Box
from kiosk.signing.reflow.model import TICKED, UNTICKED, Paragraph
from kiosk.ui import language
from kiosk.ui.document.pieces import Piece, for_speech, lay_out, pieces, with_caution
from kiosk.ui.document.text_viewer import SIZES, Block, TextViewer
from kiosk.ui.theme import Theme

BOX = Box(0, 0, 1, 1)
PROSE = "You may refuse or stop any part of your care at any time. " * 5
PAGES = [[PROSE, "W" * 300, PROSE], [], [PROSE * 100], ["The end."]]


async def paragraphs(page):
    return [Paragraph(text, BOX) for text in PAGES[page]]


async def loaded(viewer):
    for _ in range(2):
        viewer.grab()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})


@pytest.fixture
async def viewer(qtbot):
    viewer = TextViewer(len(PAGES), paragraphs, Theme(800, 480, 1, "#0b6b63"))
    qtbot.addWidget(viewer)
    viewer.resize(776, 250)
    viewer.show()
    await loaded(viewer)
    yield viewer
    viewer.release()


async def test_no_line_is_wider_than_the_view_up_to_48_pixels(viewer):
    for _ in SIZES:
        viewer.zoom_in()
        for paragraph in (1, 2):
            layout = viewer.layout_of(Block(0, paragraph))
            assert all(layout.lineAt(line).naturalTextWidth() <= 776 - 40 for line in range(layout.lineCount()))
    assert layout.font().pixelSize() == 48


async def test_the_paragraph_being_read_stays_at_the_top_when_the_size_changes(viewer):
    viewer.restore((0, 3, 30, 28))
    for zoom in (viewer.zoom_in, viewer.zoom_in, viewer.zoom_out):
        zoom()
        assert next(viewer.in_view())[0] == Block(0, 3)


async def test_any_scrolling_stays_within_the_text_and_both_ends_are_reached(viewer):
    chance, seen = random.Random(1), []
    viewer.page_seen.connect(seen.append)
    for _ in range(60):
        viewer._drag(QPointF(0, chance.uniform(-900, 500)))
        await loaded(viewer)
        assert next(viewer.in_view())[1] <= 0
    viewer.show_page(len(PAGES))
    await loaded(viewer)
    assert list(viewer.in_view())[-1][0] == Block(3, 1) and sorted(seen) == [2, 3]  # page 1 has no text
    viewer._drag(QPointF(0, 10**6))
    assert (next(viewer.in_view()), viewer.page) == ((Block(0, 0), 0), 0)


@pytest.mark.parametrize("size", [SIZES[0], SIZES[-1]])
async def test_scrolling_down_shows_every_line_whole(viewer, size):
    viewer.restore((0, 0, 0, size))
    viewer.resize(700, 250)
    lines, whole = set(), set()
    while viewer.page < 2:
        await loaded(viewer)
        for block, top in viewer.in_view():
            layout = viewer.layout_of(block)
            for line in map(layout.lineAt, range(layout.lineCount() * (block.page == 0))):
                lines.add(key := (block, line.lineNumber()))
                if 0 <= top + line.y() <= viewer.height() - line.height():
                    whole.add(key)
        viewer.scroll_down()
    assert whole == lines and len(lines) > 20


def test_a_long_paragraph_is_cut_without_losing_a_letter_or_a_strike():
    text = PROSE * 30 + "x" * 4000
    cut = list(pieces(Paragraph(text, BOX, struck_out=((1000, 3500),))))
    assert "".join(piece.text for piece in cut) == text and max(len(piece.text) for piece in cut) < 1600
    assert "".join(piece.text[start:end] for piece in cut for start, end in piece.struck_out) == text[1000:3500]


def test_speech_tells_what_is_ticked_and_crossed_out():
    paragraph = Paragraph(f"Pay 100 900 {TICKED} now {UNTICKED} later", BOX, struck_out=((4, 7),))
    assert for_speech(Paragraph("Date: ____", paragraph.box)) == "Date: (blank)"
    assert for_speech(paragraph) == "Pay (crossed out: 100) 900 Ticked: now Not ticked: later"


def test_text_that_was_read_from_a_picture_comes_after_a_caution(qapp):
    language.use("en")
    exact, read = Paragraph("Pay 90", BOX), Paragraph("Pay 90", BOX, by_ocr=True)
    assert with_caution([exact]) == [exact] and with_caution([]) == []
    assert "read by machine" in with_caution([read])[0].text and with_caution([read])[1:] == [read]


@pytest.mark.parametrize(("text", "at_the_right"), [("1. أوافق على العلاج", True), ("1. I agree", False)])
def test_a_paragraph_starts_at_the_side_of_its_script(qapp, text, at_the_right):
    font = QFont()
    font.setPixelSize(28)
    layout = lay_out(Piece(text), font, 700)
    assert (layout.lineAt(0).naturalTextRect().left() > 350) is at_the_right
