"""The staff's lists, and the station's own page."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QAbstractItemView, QListWidget, QListWidgetItem

from kiosk.api import StaffTest
from kiosk.station.staff import Entry
from kiosk.ui.language import translated
from kiosk.ui.screen import Screen
from kiosk.ui.staff.describing import Describer, StepNames
from kiosk.ui.widgets.controls import Scrolling, choice
from kiosk.ui.widgets.swipe import Swipe
from kiosk.ui.widgets.text import fitting, label

Tab = Literal["waiting", "recent", "stuck", "station"]
StaffCommand = Literal["show", "open", "search", "test", "touch_test", "leave"]
DAYS = (None, 1, 7, 30)


@dataclass(frozen=True)
class Selection:
    """Which list is shown. The words, days and step narrow the recent records."""

    tab: Tab
    words: str = ""
    days: int | None = None
    step: str | None = None
    record_id: str | None = None


@dataclass(frozen=True)
class Overview:
    selection: Selection
    entries: list[Entry] = field(default_factory=list)
    facts: list[str] = field(default_factory=list)
    tests: list[StaffTest] = field(default_factory=list)
    step_names: StepNames = field(default_factory=dict)
    notice: str = ""


@dataclass(frozen=True)
class Order:
    command: StaffCommand
    selection: Selection
    entry: Entry | None = None
    test: StaffTest | None = None


class StaffScreen(Screen[Overview]):
    """Answers with an `Order`, or with None to lock."""

    def build(self) -> None:
        view, selection = self.view, self.view.selection
        self._describer = Describer(view.step_names)
        names: dict[Tab, str] = {
            "waiting": self.tr("Waiting"),
            "recent": self.tr("Recent"),
            "stuck": self.tr("Not sent"),
            "station": self.tr("Station"),
        }
        orders = {tab: self.answering(Order("show", Selection(tab))) for tab in names}
        self.tools(None, *(choice(name, tab == selection.tab, orders[tab]) for tab, name in names.items()))
        if selection.tab == "station":
            self._station()
        else:
            self._list(names[selection.tab])
        if selection.tab == "recent":
            self._filters()
        if view.notice:
            self.body.addWidget(Scrolling(label(fitting(view.notice), "brand"), view.notice, self.theme.height // 6))
        self.on_escape = self.answering(None)
        self.main(self.tr("Lock"), self.on_escape)

    def _station(self) -> None:
        facts, selection = label("\n".join(map(fitting, self.view.facts)), "note"), self.view.selection
        facts.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.body.addWidget(Scrolling(facts, self.tr("Station")), 1)
        for test in self.view.tests:
            self.other(translated(test.name), self.answering(Order("test", selection, test=test)))
        self.other(self.tr("Touch test"), self.answering(Order("touch_test", selection)))
        self.other(self.tr("Leave the kiosk"), self.answering(Order("leave", selection)))

    def _list(self, name: str) -> None:
        entries, rows = self.view.entries, QListWidget()
        rows.setAccessibleName(name)
        rows.setWordWrap(True)
        rows.setIconSize(QSize(self.theme.target, round(self.theme.target * 1.3)))
        rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        rows.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        blank = QPixmap(rows.iconSize())  # keeps the rows without a picture in line
        blank.fill(Qt.GlobalColor.transparent)
        for entry in entries:
            item = QListWidgetItem("\n".join(self._describer.lines(entry)), rows)
            if entry.record:
                icon = QIcon(picture := self._describer.picture(entry, rows.iconSize()) or blank)
                icon.addPixmap(picture, QIcon.Mode.Selected)
                item.setIcon(icon)
        if not entries:
            rows.addItem(self.tr("Nothing here."))
        Swipe(rows)
        self.body.addWidget(rows, 1)
        self.first_focus = rows
        if ids := [entry.record.id for entry in entries if entry.record]:
            chosen = self.view.selection.record_id
            rows.setCurrentRow(ids.index(chosen) if chosen in ids else 0)
            self.other(self.tr("Open"), partial(self._open, rows, ids))

    def _open(self, rows: QListWidget, ids: list[str]) -> None:
        row = rows.currentRow()
        self.answered.emit(Order("open", replace(self.view.selection, record_id=ids[row]), self.view.entries[row]))

    def _filters(self) -> None:
        """A tap on the date or the step moves on to its next value."""
        now, steps = self.view.selection, [None, *self.view.step_names]
        days, step = DAYS[(DAYS.index(now.days) + 1) % len(DAYS)], steps[(steps.index(now.step) + 1) % len(steps)]
        periods = {None: self.tr("Any day"), 1: self.tr("Today")}
        period = periods.get(now.days) or self.tr("%n day(s)", "", now.days or 0)
        step_name = self._describer.step(now.step) if now.step else self.tr("All steps")
        for text, chosen, order in (
            (fitting(now.words, 14) or self.tr("Search"), now.words, Order("search", now)),
            (period, now.days, Order("show", replace(now, days=days))),
            (fitting(step_name, 20), now.step, Order("show", replace(now, step=step))),
        ):
            self.others.addWidget(choice(text, bool(chosen), self.answering(order)))
