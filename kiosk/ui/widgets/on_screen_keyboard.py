"""The on-screen keyboard. It is laid out beside its field, so it never covers it."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QHBoxLayout, QLineEdit, QPlainTextEdit, QPushButton, QVBoxLayout, QWidget

from kiosk.ui import language
from kiosk.ui.theme import Theme
from kiosk.ui.widgets import keyboard_layouts
from kiosk.ui.widgets.controls import button, tool
from kiosk.ui.widgets.keyboard_layouts import Kind, Rows, rows_of

_CHARACTERS_A_PAGE = 30
Field = QLineEdit | QPlainTextEdit


class Keyboard(QWidget):
    """Types into `field` as a hardware keyboard would, so the field's limits and signals apply."""

    def __init__(self, theme: Theme, language_code: str, kind: Kind, field: Field) -> None:
        super().__init__()
        self._theme, self._language_code, self._field = theme, language_code, field
        # On a narrow display the keys all but touch, so that eight fit 480 pixels.
        self._key_gap = 1 if theme.upright and theme.is_cramped else int(4 / theme.scale)
        self._kind: Kind | None = None
        self._case_flipped = False
        self._spelling_length = 0  # of the letters that a chosen character replaces
        self._character_pages: list[Rows] = []
        self._keys: QWidget | None = None
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._page: Rows = []
        field.cursorPositionChanged.connect(self._show_case)
        self.attach(kind, field)

    def attach(self, kind: Kind, field: Field) -> None:
        """Type into another field from now on. The keys are built again only if they differ."""
        same_keys = kind == self._kind and type(field) is type(self._field)
        if field is not self._field:
            self._field.cursorPositionChanged.disconnect(self._show_case)
            field.cursorPositionChanged.connect(self._show_case)
        self._kind, self._field, self._case_flipped = kind, field, False
        if not same_keys:
            self._letter_pages = keyboard_layouts.pages(self._language_code, kind, self._theme.roomy)
            self._symbol_pages = keyboard_layouts.symbol_pages(kind)
            self._characters = language.load(self._language_code).characters if kind in ("text", "name") else {}
        if same_keys and self._page is self._letter_pages[0]:
            self._show_case()
        else:
            self._show(self._letter_pages[0])

    def _show(self, page: Rows) -> None:
        focused = QApplication.focusWidget()
        focused_name = focused.accessibleName() if focused and self.isAncestorOf(focused) else None
        if self._keys:
            self._keys.hide()
            self._keys.deleteLater()
        self._page, self._keys = page, QWidget()
        self._letters = {letter: button(letter, partial(self._press, letter), "key") for letter in "".join(page)}
        if space := self._letters.get(" "):
            space.setAccessibleName(self.tr("Space"))
        rows = [[self._letters[letter] for letter in row] for row in self._fitted(page)]
        column = QVBoxLayout(self._keys)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(self._key_gap)
        delete = tool(self._theme, "backspace", self.tr("Delete"), self._delete)
        for row in (*rows, [*self._controls(), delete]) if len(self._letter_pages) > 1 else _ending_with(rows, delete):
            column.addLayout(line := QHBoxLayout())
            for key in row:
                line.addWidget(key, 3 if key.accessibleName() == self.tr("Space") else 1)
        self._layout.addWidget(self._keys)
        self._show_case()
        self._keys.show()
        if focused_name:
            same = (key for key in self._keys.findChildren(QPushButton) if key.accessibleName() == focused_name)
            next(same, self._field).setFocus()

    def _fitted(self, page: Rows) -> Rows:
        theme = self._theme
        fit = (theme.width - 2 * theme.margin + self._key_gap) // (theme.least_target + self._key_gap)
        if len(self._letter_pages) == 1 and theme.upright:  # a keypad
            return ["123", "456", "789", "0", *page[1:]]
        return page if max(map(len, page)) <= fit else rows_of("".join(page), fit)

    def _controls(self) -> list[QPushButton]:
        keys = [tool(self._theme, "shift", self.tr("Shift"), self._flip_case)]
        if self._symbol_pages:
            keys.append(self._page_key(self._symbol_pages, self.tr("Digits and signs")))
        keys.append(self._page_key(self._letter_pages, self.tr("Other letters")))
        if self._characters:
            keys.append(_named_key("字", self.tr("Characters"), self._offer_characters))
        if self._kind != "email":
            keys.append(button(self.tr("Space"), partial(self._press, " "), "key"))
        if isinstance(self._field, QPlainTextEdit):
            keys.append(_named_key("↵", self.tr("New line"), partial(self._field.insertPlainText, "\n")))
        return keys

    def _page_key(self, pages: list[Rows], name: str) -> QPushButton:
        following = _following(pages, self._page)
        sample = "".join(letter for letter in following[0] if not unicodedata.combining(letter))[:3]
        return _named_key("abc" if following is self._letter_pages[0] else sample, name, partial(self._show, following))

    def _offer_characters(self) -> None:
        """Those that the last letters typed spell. Pressed again, it shows more of them."""
        if self._page not in self._character_pages:
            letters = re.sub(r"(?s).*[^a-z]", "", self._before_cursor()[-6:].lower())
            spellings = (letters[start:] for start in range(len(letters)))
            if not (spelling := next((spelling for spelling in spellings if spelling in self._characters), None)):
                return
            self._spelling_length = len(spelling)
            self._character_pages = [
                rows_of(part, 10) for part in rows_of(self._characters[spelling], _CHARACTERS_A_PAGE)
            ]
        self._show(_following(self._character_pages, self._page))

    def _before_cursor(self) -> str:
        field = self._field
        if isinstance(field, QLineEdit):
            return field.text()[: field.cursorPosition()]
        return field.textCursor().block().text()[: field.textCursor().positionInBlock()]

    def _cased(self, letter: str) -> str:
        before = self._before_cursor()
        starts_a_word = self._kind == "name" and before[-1:] in ("", " ", "-")
        automatic = not self._characters and (starts_a_word or (self._kind == "text" and not before))
        capital = letter.upper()
        return capital if automatic != self._case_flipped and len(capital) == 1 else letter

    def _press(self, letter: str) -> None:
        typed, self._case_flipped = self._cased(letter), False
        if self._page in self._character_pages:
            for _ in range(self._spelling_length):
                self._delete()
        elif unicodedata.combining(letter):
            typed = unicodedata.normalize("NFC", self._before_cursor()[-1:] + letter)
            if len(typed) != 1 or unicodedata.combining(typed):
                return
            self._delete()
        self._send(Qt.Key.Key_unknown, typed)
        if self._page in self._character_pages:
            self._show(self._letter_pages[0])

    def _delete(self) -> None:
        self._send(Qt.Key.Key_Backspace, "")

    def _send(self, key: Qt.Key, text: str) -> None:
        QApplication.sendEvent(self._field, QKeyEvent(QKeyEvent.Type.KeyPress, key, Qt.KeyboardModifier(0), text))

    def _flip_case(self) -> None:
        self._case_flipped = not self._case_flipped
        self._show_case()

    def _show_case(self) -> None:
        for letter, key in self._letters.items():
            shown = f"◌{letter}" if unicodedata.combining(letter) else self._cased(letter)
            key.setText({" ": "␣", "&": "&&"}.get(shown, shown))


def _named_key(text: str, name: str, action: Callable[[], object]) -> QPushButton:
    key = button(text, action, "key")
    key.setAccessibleName(name)
    return key


def _following(pages: list[Rows], page: Rows) -> Rows:
    return pages[(pages.index(page) + 1) % len(pages)] if page in pages else pages[0]


def _ending_with(rows: list[list[QPushButton]], key: QPushButton) -> list[list[QPushButton]]:
    return [*rows[:-1], [*rows[-1], key]]
