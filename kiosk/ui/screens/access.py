"""Asks for a code or a date of birth before anything personal shows."""

from datetime import date
from functools import partial
from typing import Self, TypeVar

from PySide6.QtCore import QLocale, QRegularExpression, Qt
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QApplication, QGridLayout, QLineEdit, QWidget

from kiosk.api.views import AskAccessCode, AskBirthDate, Choice
from kiosk.ui.screen import Screen
from kiosk.ui.widgets.on_screen_keyboard import Keyboard
from kiosk.ui.widgets.text import label, recast

V = TypeVar("V", AskAccessCode, AskBirthDate)


class _AccessScreen(Screen[V]):
    progress = 0.15
    _fields: list[QLineEdit]

    def resume(self, earlier: Self) -> None:
        for field, was in zip(self._fields, earlier._fields, strict=True):
            field.setText(was.text())

    def _lay_out(self, title: str, entry: QWidget) -> None:
        view, theme = self.view, self.theme
        missed = self.tr("That does not match. %n attempt(s) left.", "", view.tries_left)
        why = self.tr("To decline, first show that it is you.") if view.to_decline else " "
        self._verdict = label(missed, "alert") if view.missed else label(why)  # always a line, so the keys stay put
        self._keys = Keyboard(theme, self.context.language, "digits", self.first_field)
        self.first_focus = self.first_field
        self.setAccessibleName(title)
        self.body.addStretch()
        for part in (label(title, "title"), self._verdict, entry, self._keys):
            self.body.addWidget(part)
        if not theme.upright:
            self.body.addStretch()
        self.other(
            self.tr("Back") if view.to_decline else self.tr("Cancel"), self.answering(Choice.DECLINE), escape=True
        )
        self.other(self.tr("Not me"), self.answering(Choice.NOT_ME))
        self.main(self.tr("Continue"), self._submit)

    @property
    def first_field(self) -> QLineEdit:
        return self._fields[0]

    def _submit(self) -> None:
        raise NotImplementedError


class AccessCodeScreen(_AccessScreen[AskAccessCode]):
    def build(self) -> None:
        title = self.tr("Enter your code")
        self._fields = [_digits(title, 12)]
        self.first_field.setEchoMode(QLineEdit.EchoMode.Password)
        self._lay_out(title, self.first_field)

    def _submit(self) -> None:
        if code := self.first_field.text():
            self.answered.emit(code)


class BirthDateScreen(_AccessScreen[AskBirthDate]):
    """Three named boxes, so that nobody can mistake the order of day and month."""

    def build(self) -> None:
        names = {"y": self.tr("Year"), "m": self.tr("Month"), "d": self.tr("Day")}
        self._fields = [_digits(name, 4 if part == "y" else 2) for part, name in names.items()]
        usual = QLocale(self.context.language).dateFormat(QLocale.FormatType.ShortFormat).lower()
        self._in_order = [field for _, field in sorted(zip(map(usual.find, names), self._fields, strict=True))]
        grid = QGridLayout(entry := QWidget())
        grid.setContentsMargins(0, 0, 0, 0)
        for place, field in enumerate(self._in_order):
            grid.addWidget(label(field.accessibleName(), wrap=False), 0, place)
            grid.addWidget(field, 1, place)
            field.textEdited.connect(partial(self._move_on_when_full, place))
        self._lay_out(self.tr("Enter your date of birth"), entry)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)

    @property
    def first_field(self) -> QLineEdit:
        return self._in_order[0]

    def _follow_focus(self, _: QWidget | None, focused: QWidget | None) -> None:
        if isinstance(focused, QLineEdit) and focused in self._fields:
            self._keys.attach("digits", focused)

    def _move_on_when_full(self, place: int, text: str) -> None:
        if len(text) == self._in_order[place].maxLength() and place < 2:
            self._in_order[place + 1].setFocus()
            self._in_order[place + 1].selectAll()

    def _submit(self) -> None:
        """A slip that makes no date costs no attempt."""
        if empty := next((field for field in self._in_order if not field.text()), None):
            empty.setFocus()
            return
        year, month, day = (int(field.text()) for field in self._fields)
        try:
            self.answered.emit(date(year if year >= 1000 else 0, month, day))
        except ValueError:
            recast(self._verdict, "alert")
            self._verdict.setText(self.tr("Check the date. The year has four digits."))


def _digits(name: str, most: int) -> QLineEdit:
    field = QLineEdit(maxLength=most)
    field.setAccessibleName(name)
    field.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
    field.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]*"), field))
    return field
