"""A pad that fills the screen, for trying touch and pen."""

from kiosk.ui.ink.pad import InkPad
from kiosk.ui.screen import Screen
from kiosk.ui.widgets.text import label


class TouchTest:
    pass


class TouchTestScreen(Screen[TouchTest]):
    def build(self) -> None:
        pad = InkPad(self.theme.colour("edge"))
        pad.setAccessibleName(self.tr("Touch test"))
        hint = label(self.tr("Draw into each corner. The ink should stay under your finger."))
        self.body.addWidget(hint)
        self.other(self.tr("Clear"), pad.clear)
        self.body.addWidget(pad, 1)
        self.on_escape = self.answering(None)
        self.main(self.tr("Back"), self.on_escape)
