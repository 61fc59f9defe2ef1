"""Feeders that lie, on python-sane's real device class."""

import math

import _sane
import pytest
import sane
from PIL import Image

from kiosk.scanner import feeding
from kiosk.scanner.model import Device, End, Job, Progress, ScannedSheet, raw_file
from kiosk.scanner.options import Options
from tests.scanner.test_options import Driver

EMPTY, BUSY = "Document feeder out of documents", "Device busy"
WIDTH = 8


class Feeder(Driver):
    """Each start takes the next entry of the script: an error, or the rows of a sheet."""

    def __init__(self, script, **options):
        super().__init__(source=("ADF", ["ADF"]), resolution=(100, [100]), **options)
        self.script = list(script)

    def start(self):
        self.rows = self.script.pop(0) if self.script else EMPTY
        if isinstance(self.rows, str):
            raise _sane.error(self.rows)

    def get_parameters(self):
        return "gray", 1, (WIDTH, -1), 8, WIDTH

    def snap(self, *_):
        if isinstance(self.rows, Exception):
            raise self.rows
        return [bytearray(level for level in self.rows for _ in range(WIDTH))]

    def cancel(self):
        pass


@pytest.fixture
def feed(monkeypatch, tmp_path):
    monkeypatch.setattr(feeding, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(feeding, "SECONDS_BETWEEN_TRIES", 0)

    def feed(driver, name="any", **job):
        monkeypatch.setattr(_sane, "_open", lambda name: driver)
        handle, events = sane.open("any"), []
        abilities = Options(handle, Device(name, "", "", "")).abilities({})
        job = Job(tmp_path, 1, 99, False, False, **job)
        events.append(feeding.Feeding(handle, abilities, job, events.append).run())
        return [event for event in events if event is not Progress.ALIVE]

    return feed


def kinds(events):
    return [ScannedSheet if isinstance(event, ScannedSheet) else event for event in events]


def test_out_of_documents_is_tried_again(feed):
    assert kinds(feed(Feeder([[0], [0]]))) == [ScannedSheet, ScannedSheet, End.DONE]
    assert kinds(feed(Feeder([[0], EMPTY, BUSY, [0]]))) == [ScannedSheet, Progress.FALSE_END, ScannedSheet, End.DONE]


@pytest.mark.parametrize("in_a_row", [2, 5])
def test_false_ends_in_a_row_are_not_believed_without_a_sensor(feed, in_a_row):
    events = kinds(feed(Feeder([[0], *[EMPTY] * in_a_row] * 3)))
    assert events == [ScannedSheet, *[Progress.FALSE_END, ScannedSheet] * 2, End.DONE]


def test_a_driver_that_holds_back_each_further_try_is_asked_once(feed):
    feeder = Feeder([[0], EMPTY, EMPTY, BUSY])
    assert kinds(feed(feeder, "airscan:e0:Desk")) == [ScannedSheet, End.DONE] and feeder.script == [BUSY]


def test_a_feeder_that_never_stays_empty_is_given_up(feed):
    events = kinds(feed(Feeder([[0], EMPTY] * 50)))
    assert events.count(Progress.FALSE_END) == feeding.MOST_FALSE_ENDS
    assert events[-2:] == [ScannedSheet, End.DONE]


def test_paper_is_awaited_for_the_first_sheet_only(feed):
    events = feed(Feeder([EMPTY, [0]]), paper_wait_seconds=math.inf)
    assert kinds(events) == [Progress.AWAITING_PAPER, ScannedSheet, End.DONE]


@pytest.mark.parametrize("sensor", [{}, {"page_loaded": (False, None)}])
def test_the_wait_for_paper_can_run_out(feed, sensor):
    assert set(feed(Feeder([], **sensor), paper_wait_seconds=0.01)) <= {Progress.AWAITING_PAPER, End.DONE}


@pytest.mark.parametrize("sensor", ["page_loaded", "adf_loaded"])
def test_a_paper_sensor_is_believed(feed, sensor):
    events = kinds(feed(Feeder([[0], EMPTY, EMPTY, [0]], **{sensor: (True, None)})))
    assert events == [ScannedSheet, *[Progress.FALSE_END] * 2, ScannedSheet, *[Progress.FALSE_END] * 3, End.DONE]
    assert kinds(feed(Feeder([[0], EMPTY, BUSY], **{sensor: (False, None)}))) == [ScannedSheet, End.DONE]


def test_busy_is_waited_out_before_the_first_sheet(feed):
    assert kinds(feed(Feeder([BUSY, BUSY, [0]]))) == [ScannedSheet, End.DONE]


@pytest.mark.parametrize("script", [[[0], BUSY, [0]], [_sane.error(BUSY), [0]]], ids=["second sheet", "in a read"])
def test_busy_once_paper_has_moved_is_a_fault(feed, script):
    with pytest.raises(_sane.error, match=BUSY):
        feed(Feeder(script))


def test_a_long_area_keeps_long_paper_and_drops_padding(feed, tmp_path):
    padded, receipt, too_long = [0] * 1100 + [255] * 2301, [0] * 2400 + [255] * 1001, [0] * 3401
    sheets = feed(Feeder([padded, [0] * 1100, receipt, too_long], br_y=(297.0, (0.0, 3000.0, 0.0))))[:-1]
    assert [sheet.fills_area for sheet in sheets] == [False, False, True, True]
    heights = []
    for side in range(1, 5):
        with Image.open(raw_file(tmp_path, side)) as image:
            heights.append(image.height)
    assert heights == [1400, 1100, 3401, 3401]
