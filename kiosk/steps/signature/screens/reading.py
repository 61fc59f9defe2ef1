"""The document, exactly as it will be signed: before the form is filled in, and again when it is finished."""

from itertools import cycle
from typing import Self

from kiosk.api import Choice
from kiosk.signing.forms.model import Field, Widget
from kiosk.signing.geometry import Box
from kiosk.steps.signature.screens.pages_screen import PagesScreen
from kiosk.steps.signature.views import Reading
from kiosk.ui.document.highlights import Highlight
from kiosk.ui.widgets.text import label


class ReadingScreen(PagesScreen[Reading]):
    progress = 0.3

    def build(self) -> None:
        view, pages = self.view, self.view.pages
        self.add_reader(pages.sizes, pages.render, self.text_of)
        self.watch(pages, self.viewer, self.text_viewer)
        self.viewer.highlight(self._highlights)
        self.viewer.tapped.connect(self._open)
        if self.text_viewer:
            self.text_viewer.tapped.connect(self._open_in_paragraph)
        self._places = cycle(view.places)
        if view.can_go_back:
            self.other(self.tr("Back"), self.answering(Choice.BACK))
        self.other(self.tr("Decline"), self.answering(Choice.DECLINE), escape=True)
        if view.offers_not_me:
            self.other(self.tr("Not me"), self.answering(Choice.NOT_ME))
        if view.places and (self.theme.roomy or not (view.can_go_back or view.offers_not_me)):
            self.other(self.tr("Where do I sign?"), self._show_next_place)
        self.main(self.tr("Continue"), lambda: self.answer_once_seen(Choice.GO))
        if position := pages.reading_positions.get(type(view)):
            self.restore(position)
        elif self.theme.large_text and self.text_viewer:
            self.show_text(True)
            self.text_viewer.found_no_text.connect(self._leave_the_text)
        self.when_disposed(lambda: pages.reading_positions.update({type(view): self.reading_position}))

    def resume(self, earlier: Self) -> None:
        self.restore(earlier.reading_position)
        if self.theme.large_text and not earlier.theme.large_text:
            self.show_text(True)

    @property
    def page_in_view(self) -> int:
        return self.showing.page

    def _highlights(self, page: int) -> list[Highlight]:
        places = self.view.places
        return [*self.fields_on(page), *(Highlight(place.box) for place in places if place.page == page)]

    def _open(self, key: tuple[Field, Widget] | None) -> None:
        if key:
            self.answered.emit(key[0])

    def _open_in_paragraph(self, page: int, box: Box) -> None:
        """Where the paragraph holds several answers, the person picks one on the page."""
        on_page = self.view.pages.fields.get(page, ())
        fields = {field.name: field for field, widget in on_page if box.contains(*widget.box.middle)}
        if len(fields) == 1:
            self.answered.emit(*fields.values())
        elif fields:
            self.show_text(False)
            self.viewer.reveal(page, box, self.legible_scale)

    def _show_next_place(self) -> None:
        place = next(self._places)
        self.show_text(False)
        self.viewer.reveal(place.page, place.box)

    def _leave_the_text(self, page: int) -> None:
        if page == 0:  # a scan, which only the page view can show
            self.show_text(False)


class CheckingScreen(ReadingScreen):
    progress = 0.6

    def build(self) -> None:
        role = "heading" if self.theme.roomy else "brand"
        self.body.addWidget(label(self.tr("Check your answers. Tap one to change it."), role))
        super().build()
