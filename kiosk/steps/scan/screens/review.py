"""The scanned pages, to be corrected and confirmed."""

from collections.abc import Callable
from typing import Self

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QShowEvent
from PySide6.QtWidgets import QApplication, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from kiosk.api import Choice
from kiosk.steps.scan.arrangement import Arrangement, PageId
from kiosk.steps.scan.contents import Entry, Status
from kiosk.steps.scan.screens import review_words
from kiosk.steps.scan.screens.page_grid import PageGrid, Tile
from kiosk.steps.scan.screens.page_zoom import PageZoom
from kiosk.steps.scan.screens.tool_bar import ToolBar
from kiosk.steps.scan.views import Review, ScanAgain, ScanChoice
from kiosk.ui.language import translated
from kiosk.ui.screen import Screen
from kiosk.ui.widgets.controls import Scrolling, button, reword, tool
from kiosk.ui.widgets.text import fitting, label


class ReviewScreen(Screen[Review]):
    commits = updates_in_place = holds_input = True
    progress = 0.75

    def build(self) -> None:
        theme, included = self.theme, self.view.contents.included
        self._entries: list[Entry] = []  # those in the grid
        self._shows_blanks = self._zoomed = False
        self._has_icons = theme.roomy and not theme.upright
        flagged = next((entry.id for entry in included if review_words.flag(entry)), None)
        repeated = next((entry.id for entry in included if entry.number in self.view.repeats), None)
        self._chosen: PageId | None = self.view.first_shown or repeated or flagged
        self.grid, self._zoom = PageGrid(theme, selectable=True), PageZoom()
        self._page_name, self._overview = label(role="heading"), self._build_overview()
        self.when_disposed(self.grid.release)
        self.when_disposed(self._zoom.release)
        self.body.addWidget(self._overview, 1)
        self.body.addWidget(self._page_name)
        self.body.addWidget(self._zoom, 1)
        self._build_tools(scan_again_first=flagged is not None and repeated is None)
        self.other(self.tr("Cancel"), self.answering(Choice.DECLINE), escape=True)
        self._undo = self.other(self.tr("Undo"), self.answering(ScanChoice.UNDO))
        self._add = self.other(self.tr("Add pages"), self.answering(ScanChoice.MORE))
        self._send = self.main("", self.answering(Choice.GO))
        self.first_focus = self.grid
        self.grid.selectionModel().currentChanged.connect(self._show_chosen)
        self.refresh()

    def resume(self, earlier: Self) -> None:
        self._chosen, self._shows_blanks, self._zoomed = earlier._chosen, earlier._shows_blanks, earlier._zoomed
        self.refresh()

    def refresh(self) -> None:
        view, contents = self.view, self.view.contents
        written = [entry for entry in contents.entries if entry.status is Status.INCLUDED or not entry.page.blank]
        row = max(self.grid.currentIndex().row(), 0)
        self._entries = list(contents.entries) if self._shows_blanks or not written else written
        chosen = next((n for n, entry in enumerate(self._entries) if entry.id == self._chosen), None)
        self.grid.show_tiles([self._tile(entry) for entry in self._entries])
        self.grid.choose(min(row, len(self._entries) - 1) if chosen is None else chosen)

        blanks, pages = len(contents.entries) - len(written), len(contents.included)
        self._blanks.setVisible(bool(blanks and written))
        self._blank_count.setText(self.tr("%n blank side(s) left out.", "", blanks))
        reword(self._fold, self.tr("Hide") if self._shows_blanks else self.tr("Show"))
        self._alerts.setText(" ".join(map(translated, review_words.alerts(view))))
        self._alerts.setVisible(bool(self._alerts.text()))
        self._title.setVisible(self.theme.roomy or not self._alerts.text())
        self._undo.setEnabled(view.can_undo)
        if self._add.isHidden() == (view.can_add and pages > 0):
            self._add.setVisible(view.can_add and pages > 0)
            self.rearranged.emit()
        reword(self._send, self.tr("Send %n page(s)", "", pages) if pages else self.tr("Add pages"))

    def showEvent(self, event: QShowEvent) -> None:
        # Each of these changes its words, and the tools beside it must not move.
        for each, texts in self._alternatives.items():
            advance = each.fontMetrics().horizontalAdvance
            each.setMinimumWidth(each.sizeHint().width() - advance(each.accessibleName()) + max(map(advance, texts)))
        self._show_chosen()

    def _build_overview(self) -> QWidget:
        """A few lines of notes, and the grid in all the room that they leave."""
        theme, title = self.theme, self.tr("Check the pages")
        self.setAccessibleName(title)
        self._title, self._alerts = label(title, "heading"), label(role="alert")
        self._blank_count, self._fold = label(role="muted"), button("", self._toggle_blanks)
        self._blanks, overview = QWidget(), QWidget()
        whole, blank_row, top, notes = QVBoxLayout(overview), QHBoxLayout(self._blanks), QHBoxLayout(), QVBoxLayout()
        for layout in (whole, blank_row, top):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(theme.gap)
        notes.setSpacing(0)
        notes.addWidget(self._title)
        notes.addWidget(self._alerts)
        if self.view.instructions:
            lines = label(fitting(self.view.instructions), "muted")
            notes.addWidget(Scrolling(lines, title, tallest=round(theme.em * (4 if theme.upright else 2.7))))
        blank_row.addWidget(self._blank_count, 1)
        blank_row.addWidget(self._fold)
        top.addLayout(notes, 3)
        whole.addLayout(top)
        whole.addWidget(self.grid, 1)
        if theme.upright:  # within reach
            whole.addWidget(self._blanks)
        else:
            far_side = Qt.AlignmentFlag.AlignLeft if QApplication.isRightToLeft() else Qt.AlignmentFlag.AlignRight
            self._blank_count.setAlignment(far_side | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter)
            top.addWidget(self._blanks, 2)
        return overview

    def _build_tools(self, scan_again_first: bool) -> None:
        def make(icon: str, text: str, action: Callable[[], object]) -> QPushButton:
            return tool(self.theme, icon, text, action, worded=True) if self._has_icons else button(text, action)

        back, on = ("right", "left") if QApplication.isRightToLeft() else ("left", "right")
        zoom = make("zoom_in", self.tr("Zoom"), self._toggle_zoom)
        all_pages = make("all_pages", self.tr("All pages"), self._toggle_zoom)
        self._previous = make(back, self.tr("Previous"), lambda: self.grid.choose(self._row - 1))
        self._next = make(on, self.tr("Next"), lambda: self.grid.choose(self._row + 1))
        rotate = make("rotate", self.tr("Rotate"), lambda: self._edit(Arrangement.turning))
        self._keep = make("remove", self.tr("Remove"), self._toggle_kept)
        self._earlier = make(f"move_{back}", self.tr("Move earlier"), lambda: self._move(-1))
        self._later = make(f"move_{on}", self.tr("Move later"), lambda: self._move(1))
        self._split = make("split", self.tr("Split here"), self._toggle_split)
        self._again = make(
            "scan", self.tr("Scan this page again"), lambda: self.answered.emit(ScanAgain(self._entry.id))
        )
        self._alternatives = {
            self._keep: (self.tr("Remove"), self.tr("Restore")),
            self._split: (self.tr("Split here"), self.tr("Join here")),
        }
        edits = [rotate, self._keep, self._earlier, self._later, self._split]
        edits.insert(0 if scan_again_first else len(edits), self._again)
        paging, moves = [all_pages, self._previous, self._next], (self._earlier, self._later)
        self._grid_tools, self._zoom_tools = [zoom, *edits], [*paging, *(each for each in edits if each not in moves)]
        self._tools = ToolBar(self.theme, [zoom, *paging, *edits])
        self.body.addWidget(self._tools)

    @property
    def _row(self) -> int:
        return self.grid.currentIndex().row()

    @property
    def _entry(self) -> Entry:
        return self._entries[self._row]

    def _tile(self, entry: Entry) -> Tile:
        remark = review_words.remark(entry, self.view)
        caption = " · ".join(str(part) for part in (entry.number, remark and translated(remark)) if part)
        dimmed = entry.status is not Status.INCLUDED
        flagged = review_words.flag(entry) is not None or entry.number in self.view.repeats
        return Tile(entry.page, caption, entry.turns, dimmed, flagged, entry.starts_a_document)

    def _edit(self, change: Callable[[Arrangement, PageId], Arrangement]) -> None:
        self.answered.emit(change(self.view.contents.arrangement, self._entry.id))

    def _move(self, by: int) -> None:
        self._edit(lambda arrangement, page: arrangement.moving(page, self._entries[self._row + by].id))

    def _toggle_kept(self) -> None:
        self._edit(lambda arrangement, page: arrangement.keeping(page, self._entry.status is not Status.INCLUDED))

    def _toggle_split(self) -> None:
        self._edit(lambda arrangement, page: arrangement.splitting(page, not self._entry.starts_a_document))

    def _toggle_blanks(self) -> None:
        self._shows_blanks = not self._shows_blanks
        self.refresh()

    def _toggle_zoom(self) -> None:
        self._zoomed = not self._zoomed
        self._show_chosen()
        self.first_focus.setFocus()

    def _show_chosen(self) -> None:
        if self._row < 0:  # while the grid is being refilled
            return
        entry, zoomed, row = self._entry, self._zoomed, self._row
        self._chosen, included = entry.id, entry.status is Status.INCLUDED
        self._reword(self._keep, 0 if included else 1)
        self._keep.setIcon(self.theme.icon("remove" if included else "restore") if self._has_icons else QIcon())
        self._reword(self._split, entry.starts_a_document)
        for each, enabled in (
            *((each, row > 0) for each in (self._previous, self._earlier)),
            *((each, row < len(self._entries) - 1) for each in (self._next, self._later)),
            (self._split, included and entry.number != 1),
            (self._again, included and self.view.can_add),
        ):
            each.setEnabled(enabled)
        self._tools.offer(self._zoom_tools if zoomed else self._grid_tools)
        self._overview.setHidden(zoomed)
        self._page_name.setVisible(zoomed)
        self._zoom.setVisible(zoomed)
        self.first_focus = self._zoom if zoomed else self.grid
        if zoomed:
            self._page_name.setText(self._describe(entry))
            self._zoom.show_page(self._tile(entry))

    def _reword(self, each: QPushButton, alternative: int) -> None:
        text = self._alternatives[each][alternative]
        reword(each, f" {text}" if self._has_icons else text)  # the space parts it from the icon
        each.setAccessibleName(text)

    def _describe(self, entry: Entry) -> str:
        contents = self.view.contents
        place = self.tr("Page {number} of {pages}").format(number=entry.number, pages=len(contents.included))
        remark = review_words.remark(entry, self.view)
        return " · ".join(part for part in (entry.number and place, remark and translated(remark)) if part)
