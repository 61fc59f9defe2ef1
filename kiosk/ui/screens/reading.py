"""The document, exactly as it will be signed."""

from PySide6.QtWidgets import QWidget

from kiosk.steps.collect_signature import Reading
from kiosk.steps.screens import Choice
from kiosk.ui.document_viewer import DocumentViewer
from kiosk.ui.screen import Screen
from kiosk.ui.text import label
from kiosk.ui.widgets import tool


class ReadingScreen(Screen[Reading]):
    fills_the_window = True
    journey = 0.4

    def build(self) -> None:
        viewer = self.add_viewer()
        self.other(self.tr("Decline"), self.answering(Choice.DECLINE), escape=True)
        self.other(self.tr("Where do I sign?"), viewer.show_spot)
        self.main(self.tr("Continue"), self.answering(Choice.GO))

    def add_viewer(self) -> DocumentViewer:
        look, total = self.look, len(self.view.document.pages)
        viewer = DocumentViewer(self.view.document, self.view.render, look.colour("accent"))
        viewer.setAccessibleName(self.tr("The document"))
        viewer.failed.connect(self.answered)  # nobody may sign what cannot be shown
        self.when_disposed(viewer.release)
        self.first_focus = viewer
        position = label(role="heading")

        def show_position(page: int) -> None:
            position.setText(self.tr("Page {page} of {total}").format(page=page + 1, total=total))

        show_position(0)
        viewer.page_changed.connect(show_position)
        tools: list[QWidget] = [
            tool(look, "zoom_out", self.tr("Smaller"), viewer.zoom_out),
            tool(look, "zoom_in", self.tr("Larger"), viewer.zoom_in),
        ]
        if total > 1:
            tools.append(tool(look, "up", self.tr("Previous page"), viewer.previous_page))
            tools.append(tool(look, "down", self.tr("Next page"), viewer.next_page))
        self.row(position, *tools)
        self.body.addWidget(viewer, 1)
        return viewer
