"""What the pads for a signature and for initials share: the place, the pad, its tools, and typing instead."""

from collections.abc import Callable
from typing import Self, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLineEdit, QPushButton, QVBoxLayout, QWidget

from kiosk.api import Choice, Phrase
from kiosk.signing.model import Mark, Typed
from kiosk.steps.signature.screens.words import Words, name_of
from kiosk.steps.signature.views import Marking
from kiosk.ui.document.excerpt import Excerpt
from kiosk.ui.ink.pad import InkPad
from kiosk.ui.language import translated
from kiosk.ui.screen import Screen
from kiosk.ui.widgets.controls import Flow, Scrolling, button, reword, tool
from kiosk.ui.widgets.on_screen_keyboard import Keyboard
from kiosk.ui.widgets.text import fitting, isolated, label, recast

M = TypeVar("M", bound=Marking)
_LONGEST_NAME = 100
_TWO_LINES = 2.42  # em
_PAD_STARTS_AT = 0.363  # of the screen's height, so that the pad covers the middle


class PadScreen(Screen[M]):
    """A subclass gives the wording, and says what a finished mark answers."""

    holds_input = True
    excerpt: Excerpt | None = None

    def title(self, name: str | None, document: str) -> str:
        raise NotImplementedError

    def main_text(self) -> str:
        raise NotImplementedError

    def typing_hint(self) -> str:
        raise NotImplementedError

    def finish(self, mark: Mark) -> None:
        raise NotImplementedError

    def build(self) -> None:
        theme, view = self.theme, self.view
        self._is_tall = theme.height >= 25 * theme.em
        self._typed_text = ""
        self._typing: QWidget | None = None
        self._title = self.title(view.signer_name and self.short(view.signer_name), self.short(view.document_name))
        self._prompt = label(self._title)
        self.pad = InkPad(theme.colour("edge"), self.tr("Use your finger or a pen"))
        self.pad.setAccessibleName(self.tr("Signature pad"))
        self.pad.changed.connect(self._show_state)
        self._typed = label(role="typed")
        self._typed.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._typed_area = Scrolling(self._typed, self.typing_hint())
        self._sheet = QWidget()
        self.column = QVBoxLayout(self._sheet)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(theme.gap)
        self.body.addWidget(self._sheet, 1)
        self._lay_out(self._place(), self._tools())
        self._back = self.other(self.tr("Back"), self._go_back)
        self._decline = self.other(self.tr("Decline"), self.answering(Choice.DECLINE))
        self._not_me = self.other(self.tr("Not me"), self.answering(Choice.NOT_ME))
        self.on_escape = lambda: self._stop_typing() if self._typing else self._decline.click()
        self._main = self.main("", self._go_on)
        self._show_state()

    def resume(self, earlier: Self) -> None:
        self.pad.take_ink_from(earlier.pad)
        self._typed_text = earlier._typed_text
        if earlier._typing:
            self._start_typing(earlier._line.text())
        self._show_state()

    def show_typing(self, typing: bool) -> None:
        self.replaces_header = not typing and self.theme.is_cramped and self.theme.upright  # the title has both names

    def short(self, name: str) -> str:
        """Cut so that the title leaves room for the pad."""
        font = QFont(self.font())
        font.setPixelSize(self.theme.em)
        room = self.theme.width // (2 if self.theme.upright else 3)
        one_line = " ".join(fitting(name).split())
        return isolated(QFontMetrics(font).elidedText(one_line, Qt.TextElideMode.ElideRight, room))

    def _place(self) -> QWidget:
        view = self.view
        if not view.pages:
            note = self.tr("The document is not shown here. You can ask for it at the desk.")
            holder = QWidget()
            column = QVBoxLayout(holder)
            column.setContentsMargins(0, 0, 0, 0)
            column.addWidget(label(note, "note" if self.theme.roomy else "alert"))
            column.addStretch()
            return Scrolling(holder, note)
        place = view.places[0]
        self.excerpt = Excerpt(self.theme, view.pages.render, place.page, view.pages.sizes[place.page], place.box)
        self.excerpt.failed.connect(self.answered)  # nobody may sign what cannot be shown
        self.excerpt.setMinimumHeight(self.theme.target)
        self.when_disposed(self.excerpt.release)
        if not self._is_tall:
            return self.excerpt
        lines = [name_of(place)]
        if len(view.places) > 1:
            lines.append(translated(Phrase("and %n more place(s)", len(view.places) - 1)))
        both = QWidget()
        sides = QBoxLayout(
            QBoxLayout.Direction.BottomToTop if self.theme.upright else QBoxLayout.Direction.LeftToRight, both
        )
        sides.setContentsMargins(0, 0, 0, 0)
        sides.setSpacing(self.theme.gap)
        sides.addWidget(self.excerpt, 4)
        sides.addWidget(Words(label("\n".join(lines), "muted"), lines[0], self.theme), 0 if self.theme.upright else 2)
        return both

    def _tools(self) -> list[QPushButton]:
        self._undo = self._tool("undo", self.tr("Undo"), self.pad.undo)
        self._clear = self._tool("clear", self.tr("Clear"), self._start_again)
        typing = self._tool("keyboard", self.tr("Type instead"), lambda: self._start_typing(self._typed_text))
        return [self._undo, self._clear, typing] if self._is_tall else [self._clear, typing]

    def _tool(self, icon: str, text: str, action: Callable[[], object]) -> QPushButton:
        return tool(self.theme, icon, text, action, worded=True) if self.theme.roomy else button(text, action)

    def _lay_out(self, place: QWidget, tools: list[QPushButton]) -> None:
        theme = self.theme
        pad = QVBoxLayout()
        for box in (self.pad, self._typed_area):
            box.setMinimumHeight(theme.target)
            box.setMaximumHeight(round(theme.width * 0.55))  # signatures are wide, on an upright screen too
            pad.addWidget(box)
        if theme.upright:
            self.column.addWidget(self._prompt)
            self.column.addWidget(place, 1)
            self.column.addLayout(pad, 1 if theme.roomy else 3)
            self.column.addLayout(Flow(theme.gap, *tools))
            return
        side, row = QVBoxLayout(), QHBoxLayout()
        row.addLayout(pad, 1 if self._is_tall else 3)
        row.addLayout(side, 0 if self._is_tall else 2)
        if self._is_tall:
            side.addStretch()
            for each in tools:
                side.addWidget(each)
            above, header = QWidget(), max(theme.target, round(_TWO_LINES * theme.em)) + 3 * theme.gap
            above.setFixedHeight(round(theme.height * _PAD_STARTS_AT) - header)
            holder = QVBoxLayout(above)
            holder.setContentsMargins(0, 0, 0, 0)
            holder.addWidget(self._prompt)
            holder.addWidget(place, 1)
            self.column.addWidget(above)
        else:  # the place goes beside the pad, which gets the whole height
            self.column.addWidget(self._prompt)
            side.setSpacing(theme.gap // 2)
            side.addWidget(place, 1)
            side.addLayout(below := QHBoxLayout())
            for each in tools:
                below.addWidget(each)
        self.column.addLayout(row, 1)

    def _show_state(self) -> None:
        typing, text = self._typing is not None, self._typed_text
        self._sheet.setHidden(typing)
        self.show_typing(typing)
        self.pad.setHidden(bool(text))
        self._typed_area.setHidden(not text)
        self._typed.setText(fitting(text))
        self._undo.setEnabled(not text and not self.pad.is_empty())
        self._clear.setEnabled(bool(text) or not self.pad.is_empty())
        self._back.setHidden(not (typing or self.view.can_go_back))
        self._decline.setHidden(typing)
        self._not_me.setHidden(typing or not self.view.offers_not_me)
        reword(self._main, self.tr("Use this") if typing else self.main_text())
        self._say(self._title, "heading" if self.theme.roomy else "brand")

    def _say(self, text: str, role: str) -> None:
        recast(self._prompt, role)
        self._prompt.setText(text)

    def _go_on(self) -> None:
        if self._typing:
            if any(letter.isalpha() for letter in self._line.text()):
                self._typed_text = " ".join(self._line.text().split())
                self._stop_typing()
        elif mark := Typed(self._typed_text) if self._typed_text else self.pad.signature():
            self.finish(mark)
        else:
            empty = self.pad.is_empty()
            plea = (
                self.tr("Please write in the box first")
                if empty
                else self.tr("A little more, please: write as on paper")
            )
            self._prompt.setMinimumHeight(self._prompt.height())  # so that the pad does not move
            self._say(plea, "plea" if self.theme.roomy else "alert")

    def _go_back(self) -> None:
        if self._typing:
            self._stop_typing()
        else:
            self.answered.emit(Choice.BACK)

    def _start_again(self) -> None:
        self._typed_text = ""
        self.pad.clear()

    def _start_typing(self, text: str) -> None:
        self._line = QLineEdit(text, maxLength=_LONGEST_NAME, placeholderText=self.typing_hint())
        self._line.setAccessibleName(self.typing_hint())
        self._line.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._typing = QWidget()
        column = QVBoxLayout(self._typing)
        column.setContentsMargins(0, 0, 0, 0)
        column.addStretch()
        if self.theme.upright or not self.theme.is_cramped:
            column.addWidget(label(self._title, "heading" if self.theme.roomy else "brand"))
        column.addWidget(self._line)
        column.addWidget(Keyboard(self.theme, self.context.language, "name", self._line))
        self.body.addWidget(self._typing, 1)
        self._rearrange(self._line)

    def _stop_typing(self) -> None:
        if self._typing:
            self._typing.hide()
            self._typing.deleteLater()
        self._typing = None
        self._rearrange(self)

    def _rearrange(self, focus: QWidget) -> None:
        self._show_state()
        self.first_focus = focus
        focus.setFocus()
        self.rearranged.emit()
