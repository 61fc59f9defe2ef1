import asyncio
import threading

import pytest
from PySide6.QtCore import QPoint

from kiosk.api import Choice
from kiosk.steps.scan.arrangement import Arrangement
from kiosk.steps.scan.screens import page_grid
from kiosk.steps.scan.screens.page_zoom import PageZoom
from kiosk.steps.scan.views import ScanAgain
from tests.steps.scan.scenes import pages_of, review_of
from tests.ui.person import TOOLS, at_a_window
from tests.ui.stage import settle

pytestmark = pytest.mark.qt


@pytest.fixture
async def person(clock):
    with at_a_window(clock) as person:
        yield person


async def reviewing(person, pages, **view):
    """Asks again after each edit, as the step does. Returns the task of the first other answer."""

    async def ask(answer=None):
        while answer is None or isinstance(answer, Arrangement):
            answer = await person.window.ask(review_of(pages, answer, **view), no_timeout=True)
        return answer

    task = asyncio.ensure_future(ask())
    await settle()
    await settle()
    return task


async def choose(person, row, tool="mouse"):
    grid = person.screen.grid
    await person.stroke(tool, grid.viewport().mapTo(person.window, grid.visualRect(grid.model().index(row)).center()))


async def use(person, name, tool="mouse"):
    if name not in person.buttons():
        await person.tap("More…", tool)
        await settle()
    await person.tap(name, tool)
    await settle()


def documents(person):
    return ["".join(entry.id for entry in document) for document in person.screen.view.contents.documents]


@pytest.mark.parametrize("tool", TOOLS)
async def test_pages_are_corrected(person, tmp_path, tool):
    answer = await reviewing(person, pages_of(tmp_path, 6, blank=(2, 5, 6)), expected=4)
    assert {"Pages expected: 4. Here: 3.", "3 blank sides left out."} <= set(person.texts())
    assert person.screen.grid.model().stringList() == ["1", "2", "3"]
    await use(person, "Show", tool)
    await choose(person, 1, tool)
    await use(person, "Restore", tool)
    assert documents(person) == ["1234"] and not any("expected" in text for text in person.texts())
    for name in ("Move later", "Move later", "Move earlier", "Rotate", "Split here"):
        await use(person, name, tool)
    assert (documents(person), person.screen.view.contents.arrangement.turns) == (["13", "24"], {"2": 1})
    await choose(person, 0, tool)
    await use(person, "Remove", tool)
    await person.tap("Send 3 pages", tool)
    assert answer.result() is Choice.GO


async def test_a_bad_page_is_flagged_and_can_be_scanned_again(person, tmp_path):
    answer = await reviewing(person, pages_of(tmp_path, 3, blank=(), blurred=2, not_cleaned=3))
    assert person.screen.grid.model().stringList() == ["1", "2 · Blurred", "3"]
    await person.tap("Scan this page again")
    assert answer.result() == ScanAgain("2")


@pytest.mark.parametrize("tool", TOOLS)
async def test_a_swipe_scrolls_and_chooses_nothing(person, tmp_path, tool):
    person.window.present(review_of(pages_of(tmp_path, 40)))
    await settle()
    await person.stroke(tool, *(QPoint(640, y) for y in range(550, 200, -20)))
    grid = person.screen.grid
    assert grid.verticalScrollBar().value() >= 300 and grid.currentIndex().row() == 0


@pytest.mark.parametrize("count", [1, 3, 8])
async def test_thumbnails_fill_the_room(person, tmp_path, count):
    person.window.present(review_of(pages_of(tmp_path, count, blank=())))
    await settle()
    grid = person.screen.grid
    last = grid.visualRect(grid.model().index(count - 1))
    assert grid.rect().contains(last)
    assert last.bottom() > 0.9 * grid.height() or last.right() > 0.9 * grid.width()


async def test_zoom_pages_through_and_shows_a_page_as_it_is_turned(person, tmp_path):
    answer = await reviewing(person, pages_of(tmp_path, 4))
    picture = person.screen.findChild(PageZoom).picture
    await use(person, "Zoom")
    await use(person, "Next")
    assert "Page 2 of 3" in person.texts()
    await person.until(lambda: picture.pixmap().height() > picture.pixmap().width() > 1000, "the page")
    await use(person, "Rotate")
    await person.until(lambda: picture.pixmap().height() < picture.pixmap().width(), "the turned page")
    await use(person, "All pages")
    assert person.screen.grid.isVisible() and not picture.isVisible()
    answer.cancel()


async def test_nothing_left_cannot_be_sent(person, tmp_path):
    answer = await reviewing(person, pages_of(tmp_path, 1))
    assert "Send 1 page" in person.buttons()
    await use(person, "Remove")
    assert person.texts().count("Add pages") == 1 and person.screen.main_button.text() == "Add pages"
    answer.cancel()


async def test_an_edit_keeps_the_place_among_a_thousand_sides(person, tmp_path):
    answer = await reviewing(person, pages_of(tmp_path, 1000, blank=()))
    await person.press("End")
    await person.press("Up")
    grid = person.screen.grid
    row, scrolled = grid.currentIndex().row(), grid.verticalScrollBar().value()
    await use(person, "Rotate")
    assert row > 990 and person.screen.view.contents.arrangement.turns == {str(row + 1): 1}
    assert grid.verticalScrollBar().value() == scrolled
    answer.cancel()


async def test_more_stays_under_the_finger(person, tmp_path):
    await reviewing(person, pages_of(tmp_path, 2))
    before, place = set(person.buttons()), person.buttons()["More…"].geometry()
    await person.tap("More…")
    await settle()
    assert set(person.buttons()) != before
    assert person.buttons()["More…"].geometry() == place


async def test_thumbnails_load_from_the_first_page_on_over_grey_placeholders(person, tmp_path, monkeypatch):
    order, allowed, read_picture = [], threading.Event(), page_grid.read_picture

    def read_when_allowed(tile, box):
        allowed.wait(20)
        order.append(tile.source.folder.name)
        return read_picture(tile, box)

    monkeypatch.setattr(page_grid, "read_picture", read_when_allowed)
    answer = await reviewing(person, pages_of(tmp_path, 6, blank=()))
    grid = person.screen.grid
    middle = grid.viewport().grab().toImage().pixelColor(grid.visualRect(grid.model().index(5)).center())
    allowed.set()
    await person.until(lambda: len(set(order)) == 6, "every thumbnail")
    assert middle.name() == "#dfe3e6" and list(dict.fromkeys(order)) == list("123456")
    answer.cancel()
