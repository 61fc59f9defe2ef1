"""A record or a waiting action in a line or two, and its picture."""

import re
from collections.abc import Mapping
from datetime import datetime

from PySide6.QtCore import QObject, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPixmap

from kiosk.api import Phrase
from kiosk.records.record import Record
from kiosk.station.staff import Entry
from kiosk.ui.language import translated
from kiosk.ui.staff.endings import ENDINGS
from kiosk.ui.widgets.text import breakable, fitting, isolated

StepNames = Mapping[str, Phrase | None]


class Describer(QObject):
    def __init__(self, step_names: StepNames) -> None:
        super().__init__()
        self._step_names = step_names

    def step(self, name: str) -> str:
        return translated(phrase) if (phrase := self._step_names.get(name)) else name[:40]

    def lines(self, entry: Entry) -> list[str]:
        subject = [fitting(text, 60) for text in (entry.subject.person, entry.subject.document) if text]
        what = _line(self.step(entry.step), *subject)
        if not (record := entry.record):
            return [what]
        when = datetime.fromisoformat(record.created_at).astimezone().strftime("%Y-%m-%d\N{NO-BREAK SPACE}%H:%M")
        part = self.tr("part {number}").format(number=record.part) if record.part else None
        pages = self.tr("%n page(s)", "", record.pages) if record.pages else None
        report = {
            "waiting": self.tr("not reported yet"),
            "accepted": self.tr("reported"),
            "refused": self.tr("report refused"),
        }
        delivery = {"waiting": self.tr("not delivered yet"), "done": self.tr("delivered")}
        ending = translated(ENDINGS.get(record.summary, ENDINGS["failed"]))
        state = [ending, report.get(record.report or "")]
        state += [delivery.get(record.delivery or ""), self.tr("erased") if record.purged else ""]
        return [" · ".join(filter(None, (what, _line(part, pages)))), _line(when, *state)]

    def codes(self, record: Record) -> str:
        """For whoever repairs the station, so in English like its log."""
        return _line(record.summary, record.report_error, record.delivery_error)

    def picture(self, entry: Entry, size: QSize) -> QPixmap | None:
        """The first page with an outline, in the middle of `size`."""
        page = QPixmap()
        if not (entry.thumbnail and page.loadFromData(entry.thumbnail)):
            return None
        page = page.scaled(size, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)
        framed = QPixmap(size)
        framed.fill(Qt.GlobalColor.transparent)
        place = QRect(page.rect())
        place.moveCenter(framed.rect().center())
        with QPainter(framed) as painter:
            painter.drawPixmap(place, page)
            painter.setPen(Qt.GlobalColor.gray)
            painter.drawRect(place.adjusted(0, 0, -1, -1))
        return framed


def _line(*parts: str | None) -> str:
    shown = (re.sub(r"\S{20,}", lambda word: breakable(word[0]), fitting(part, 300)) for part in parts if part)
    return " · ".join(map(isolated, shown))
