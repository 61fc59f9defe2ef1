"""One record: what staff can do with it, its pages, and the question before erasing it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel

from kiosk.api.views import Choice
from kiosk.signing.geometry import Picture
from kiosk.signing.model import Document
from kiosk.station.staff import Entry
from kiosk.ui.document.screen import DocumentScreen
from kiosk.ui.screen import Screen
from kiosk.ui.staff.describing import Describer, StepNames
from kiosk.ui.widgets.controls import Scrolling
from kiosk.ui.widgets.text import fitting, label


@dataclass(frozen=True)
class OpenRecord:
    entry: Entry
    step_names: StepNames
    notice: str = ""


class RecordScreen(Screen[OpenRecord]):
    """Answers with "view", "export", "retry" or "erase", or with None to go back."""

    def build(self) -> None:
        entry, describer = self.view.entry, Describer(self.view.step_names)
        record = entry.record
        assert record is not None
        what, state = describer.lines(entry)
        text = label(f"{state}\n\n{describer.codes(record)}\n{record.id}", "muted")
        text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.body.addWidget(Scrolling(label(what, "heading"), what, self.theme.height // 5))
        sides = QHBoxLayout()
        sides.setSpacing(self.theme.margin)
        height = min(self.theme.height // 3, 260)
        if picture := describer.picture(entry, QSize(height * 3 // 4, height)):
            thumbnail = QLabel()
            thumbnail.setPixmap(picture)
            sides.addWidget(thumbnail, 0, Qt.AlignmentFlag.AlignTop)
        sides.addWidget(Scrolling(text, state), 1)
        self.body.addLayout(sides, 1)
        if notice := self.view.notice:
            self.body.addWidget(Scrolling(label(fitting(notice), "brand"), notice, self.theme.height // 6))
        for name, answer, possible in (
            (self.tr("View"), "view", record.has_pdf),
            (self.tr("Export"), "export", record.has_pdf or "documents" in record.detail or entry.has_sides_left_out),
            (self.tr("Send again"), "retry", record.outcome is not None and not record.purged),
            (self.tr("Erase"), "erase", not record.purged and record.state != "open" and not record.unreported),
        ):
            self.other(name, self.answering(answer)).setEnabled(possible)
        self.on_escape = self.answering(None)
        self.main(self.tr("Back"), self.on_escape)


@dataclass(frozen=True)
class ConfirmErasing:
    entry: Entry
    step_names: StepNames
    only_copy: bool


class ConfirmErasingScreen(Screen[ConfirmErasing]):
    """Answers with True to erase. Enter keeps the record."""

    def build(self) -> None:
        what = Describer(self.view.step_names).lines(self.view.entry)[0]
        only_copy = label(self.tr("This is the only copy."), "alert") if self.view.only_copy else None
        self.message("pages", self.tr("Erase this record for good?"), what, only_copy)
        self.other(self.tr("Erase"), self.answering(True))
        self.on_escape = self.answering(False)
        self.main(self.tr("Keep it"), self.on_escape)


@dataclass(frozen=True)
class Preview:
    document: Document
    render: Callable[[int, int], Awaitable[Picture]]


class PreviewScreen(DocumentScreen[Preview]):
    def build(self) -> None:
        self.add_viewer(self.view.document, self.view.render)
        self.on_escape = self.answering(Choice.BACK)
        self.main(self.tr("Back"), self.on_escape)
