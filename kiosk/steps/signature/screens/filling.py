"""One field of a form, under its label and with the page around it."""

from typing import Self

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QHBoxLayout, QPlainTextEdit, QVBoxLayout, QWidget

from kiosk.api import Choice, Phrase
from kiosk.signing.forms.model import Field, Value, Widget
from kiosk.steps.signature.screens.field_input import FieldInput
from kiosk.steps.signature.screens.pages_screen import PagesScreen
from kiosk.steps.signature.screens.words import Words
from kiosk.steps.signature.views import FieldAnswer, Filling
from kiosk.ui.document.highlights import Highlight
from kiosk.ui.language import translated
from kiosk.ui.widgets.controls import button, reword
from kiosk.ui.widgets.on_screen_keyboard import Keyboard
from kiosk.ui.widgets.text import fitting, label, recast

KEEP_AFTER_MILLISECONDS = 600  # of no typing
_LONGEST_LABEL, _LONGEST_CONTEXT = 600, 80
_LEAST_SHARE = 0.45  # of a short display's width, that the question gets


class FillingScreen(PagesScreen[Filling]):
    updates_in_place = True
    holds_input = True

    def build(self) -> None:
        theme = self.theme
        self._field: Field | None = None
        self._drawn: Value = ""
        self._keyboards: dict[tuple[str, bool], Keyboard] = {}
        self._status, self._label = label(), label(role="heading" if theme.roomy else "brand")
        self._words = Words(self.panel(self._status, self._label)[0], self.tr("The question"), theme)
        self.input = FieldInput(theme)
        self.input.changed.connect(self._note_change)
        self.input.switched.connect(self._arrange)
        panel, column = self.panel(self._words, self.input)
        column.addStretch()
        self._is_short = theme.is_cramped and not theme.upright
        if self._is_short:
            self._add_below_header_controls(panel)
        else:
            self.add_beside_page(self.view.pages, panel)
        self.viewer.highlight(self._highlights)
        self.viewer.tapped.connect(self._tap)
        self._pause = QTimer(self, singleShot=True, interval=KEEP_AFTER_MILLISECONDS)
        self._pause.timeout.connect(self._keep)
        self.when_disposed(self._pause.stop)
        self.other(self.tr("Back"), lambda: self._answer(Choice.BACK))
        self.other(self.tr("Decline"), self.answering(Choice.DECLINE), escape=True)
        self._skip = button(self.tr("Skip to signing"), lambda: self._answer(Choice.REVIEW))
        beside = self._skip if theme.is_cramped and theme.upright else None
        if not beside:
            self.others.addWidget(self._skip)
        self._next = self.main(self.tr("Next"), lambda: self._answer(Choice.GO), beside)
        self.refresh()

    def refresh(self) -> None:
        view, field = self.view, self.view.field
        if field is not self._field:
            self._redraw_if_changed()
            self._field, self._drawn = field, view.given
            context = f"{fitting(field.context, _LONGEST_CONTEXT)}: " if field.shares_label and field.context else ""
            self._label.setText(context + fitting(field.label, _LONGEST_LABEL))
            self.input.ask(field, view.given)
            self._arrange()
            self.viewer.reveal(field.page, field.extent, self.legible_scale)
        self.progress = 0.3 + 0.3 * (view.number or view.total) / max(view.total, 1)
        self._skip.setHidden(not view.can_skip_the_rest)
        reword(self._next, self.tr("Next") if view.number else self.tr("Done"))
        self._say(view.problem)

    def resume(self, earlier: Self) -> None:
        self.input.ask(self.view.field, earlier.input.given)
        self._arrange()

    async def spoken(self) -> str:
        return "" if self.input.editor else self.input.options.spoken()

    def hold_header_controls(self, controls: QWidget) -> None:
        if self._is_short:
            self._page_side.insertWidget(0, controls, 0, Qt.AlignmentFlag.AlignTrailing)
        else:
            super().hold_header_controls(controls)

    def _add_below_header_controls(self, panel: QWidget) -> None:
        """The page goes at the header's buttons' side, so that the question can take the rest of the header's row."""
        self.make_bare_viewer(self.view.pages)
        self._page_side = QVBoxLayout()
        self._page_side.addWidget(self.viewer, 1)
        sides = QHBoxLayout()
        sides.addWidget(panel, 3)
        sides.addLayout(self._page_side, 2)
        self.body.addLayout(sides, 1)

    def _answer(self, then: Choice | Field) -> None:
        self._pause.stop()
        self.answered.emit(FieldAnswer(self.input.given, then))

    def _note_change(self) -> None:
        if self.input.editor:
            self._pause.start()
        else:
            self._keep()

    def _keep(self) -> None:
        if not self.is_answered:
            self._say(self.view.keep(self.input.given))
            self._redraw_if_changed()

    def _redraw_if_changed(self) -> None:
        if self._field and (given := self.input.given) != self._drawn:
            self._drawn = given
            for page in {widget.page for widget in self._field.widgets}:
                self.viewer.redraw(page)

    def _say(self, problem: Phrase | None) -> None:
        """A problem takes the place of the progress, so that nothing moves."""
        view = self.view
        counts = view.number and not (view.field.shares_label and self._is_short)  # no room for it and the page
        parts = [self.tr("{number} of {total}").format(number=view.number, total=view.total)] if counts else []
        parts.append(self.tr("Required") if view.field.required else self.tr("Optional"))
        if view.field.shares_label:
            parts.append(self.tr("Page {page}").format(page=view.field.page + 1))
        recast(self._status, "alert" if problem else "muted")
        self._status.setText(translated(problem) if problem else " · ".join(parts))
        # Above a keyboard on a small display there are two lines, and a long label needs both.
        is_long = self._label.fontMetrics().horizontalAdvance(self._label.text()) > self.theme.width * _LEAST_SHARE
        self._status.setHidden(self.replaces_header and self._is_short and is_long and not problem)
        self._words.updateGeometry()

    def _arrange(self) -> None:
        editor, theme = self.input.editor, self.theme
        wanted = editor and (self.view.field.keyboard, isinstance(editor, QPlainTextEdit))
        if editor and wanted and wanted not in self._keyboards:
            self._keyboards[wanted] = Keyboard(theme, self.context.language, self.view.field.keyboard, editor)
            self.body.addWidget(self._keyboards[wanted])
        for kind, keyboard in self._keyboards.items():
            keyboard.setHidden(kind != wanted)
        if editor and wanted:
            self._keyboards[wanted].attach(self.view.field.keyboard, editor)
        self.picks = [] if editor else self.input.options.picks
        self.on_space = (lambda: self.input.options.toggle(0)) if self.view.field.type == "check" else None
        self.replaces_header = bool(editor) and theme.is_cramped
        self.first_focus = self.input.active
        self.first_focus.setFocus()
        self.rearranged.emit()

    def _highlights(self, page: int) -> list[Highlight]:
        field = self.view.field
        own = [Highlight(widget.box, (field, widget)) for widget in field.widgets if widget.page == page]
        return [*own, *self.fields_on(page)]

    def _tap(self, key: tuple[Field, Widget]) -> None:
        field, widget = key
        if field is self.view.field:
            self.input.tap(widget)
        else:
            self._answer(field)
