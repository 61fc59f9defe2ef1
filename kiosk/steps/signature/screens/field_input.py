"""Takes the answer to one field, of whatever kind. The same widgets serve field after field."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QSizePolicy, QVBoxLayout, QWidget

from kiosk.signing.forms.model import Field, Value, Widget
from kiosk.steps.signature.screens.options import OptionList
from kiosk.ui.document.pieces import starts_right_to_left
from kiosk.ui.theme import Theme
from kiosk.ui.widgets.controls import Flow, button
from kiosk.ui.widgets.text import fitting

_ENDLESS = 2**31 - 1  # Qt's own limit would cut a long value without a word


class FieldInput(QWidget):
    changed = Signal()
    switched = Signal()
    """From the list to typing, in a field that allows both."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.line, self.lines, self.options = QLineEdit(), QPlainTextEdit(), OptionList(theme)
        self.line.setMaxLength(_ENDLESS)
        self.lines.setTabChangesFocus(True)
        self.lines.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.lines.setMaximumHeight(2 * theme.target)
        self.lines.setMinimumHeight(theme.target)
        for editor in (self.line, self.lines):
            editor.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
            editor.textChanged.connect(self._note_change)
        self.lines.textChanged.connect(self._follow_script)
        self.options.picked_changed.connect(self._note_change)
        self.options.typed.connect(self._take_typing)
        self._clear = button(self.tr("Clear"), self.options.clearSelection)
        self._other = button(self.tr("Something else"), self._start_typing)
        self._buttons = QWidget()
        self._buttons.setLayout(Flow(theme.gap, self._clear, self._other))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for widget in (self.line, self.lines, self.options, self._buttons):
            column.addWidget(widget)
        self.active: QLineEdit | QPlainTextEdit | OptionList = self.line
        self._untouched: Value | None = None

    def ask(self, field: Field, given: Value) -> None:
        self._field, self._labels = field, [choice.label for choice in field.choices]
        self.blockSignals(True)
        if field.type == "check":
            self.options.offer([self.tr("Tick this box")], [0] * bool(given), several=True, numbered=0)
        elif field.type == "choice":
            chosen = given if isinstance(given, tuple) else (given,)
            rows = [row for row, text in enumerate(self._labels) if text in chosen]
            self.options.offer(self._labels, rows, field.multiple)
        is_typed = field.type == "text" or (field.editable and bool(given) and not self.options.picked)
        text = given if is_typed and isinstance(given, str) else ""
        editor = self.lines if field.multiline and not field.password else self.line
        if isinstance(editor, QLineEdit):
            editor.setEchoMode(QLineEdit.EchoMode.Password if field.password else QLineEdit.EchoMode.Normal)
            editor.setText(text)
        else:
            editor.setPlainText(text)
            editor.moveCursor(QTextCursor.MoveOperation.End)
        editor.setPlaceholderText(
            self.tr("Like {example}").format(example=field.format.example) if field.format else ""
        )
        self._show(editor if is_typed else self.options)
        self._untouched = given
        self.blockSignals(False)

    @property
    def given(self) -> Value:
        """A value that nobody has touched is handed back as it came, even if the widget cannot show it."""
        if self._untouched is not None:
            return self._untouched
        if isinstance(self.active, QLineEdit):
            return self.active.text()
        if isinstance(self.active, QPlainTextEdit):
            return self.active.toPlainText()
        if self._field.type == "check":
            return bool(self.options.picked)
        picked = tuple(self._labels[row] for row in self.options.picked)
        return picked if self._field.multiple else "".join(picked)

    @property
    def editor(self) -> QLineEdit | QPlainTextEdit | None:
        """What the keyboard types into, if the answer is typed."""
        return None if isinstance(self.active, OptionList) else self.active

    def tap(self, widget: Widget) -> None:
        """The field's own box was tapped on the page."""
        if self._field.type == "check":
            self.options.toggle(0)
        elif widget.choice in self._labels:
            self.options.pick(self._labels.index(str(widget.choice)))

    def _note_change(self) -> None:
        self._untouched = None
        self.changed.emit()

    def _follow_script(self) -> None:
        """Unlike a single line, this editor does not take its alignment from its text."""
        document, text = self.lines.document(), self.lines.toPlainText()
        is_right_to_left = starts_right_to_left(text) if any(map(str.isalpha, text)) else self.isRightToLeft()
        side = Qt.AlignmentFlag.AlignRight if is_right_to_left else Qt.AlignmentFlag.AlignLeft
        alignment = side | Qt.AlignmentFlag.AlignAbsolute
        if (option := document.defaultTextOption()).alignment() != alignment:
            option.setAlignment(alignment)
            document.setDefaultTextOption(option)

    def _take_typing(self, letters: str) -> None:
        if self._field.editable:
            self._start_typing()
            self.line.insert(letters)
        else:
            self.options.pick_by_typing(letters)

    def _start_typing(self) -> None:
        self._show(self.line)
        self._note_change()
        self.switched.emit()

    def _show(self, widget: QLineEdit | QPlainTextEdit | OptionList) -> None:
        field, self.active = self._field, widget
        widget.setAccessibleName(fitting(field.label, 200) or field.name)
        for each in (self.line, self.lines, self.options):
            each.setHidden(each is not widget)
        can_clear = field.type == "choice" and not (field.required or field.multiple)
        self._clear.setHidden(not can_clear)
        self._other.setHidden(not field.editable)
        self._buttons.setHidden(widget is not self.options or not (can_clear or field.editable))
