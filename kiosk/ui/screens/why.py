"""After declining: is there a better way?"""

from kiosk.outcomes import Code
from kiosk.steps.screens import Why
from kiosk.ui.screen import Screen


class WhyScreen(Screen[Why]):
    def build(self) -> None:
        self.on_escape = self.answering(Code.DECLINED)
        self.other(self.tr("Back"), self.answering(None))
        if self.view.task == "signature":
            self.message("desk", self.tr("Would you rather not sign here?"), self.tr("Nothing has been signed."))
            self.other(self.tr("Sign on paper"), self.answering(Code.WANTS_PAPER))
            self.main(self.tr("Don’t sign"), self.on_escape)
        else:
            self.message("desk", self.tr("Cancel this scan?"), self.tr("No pages will be sent."))
            self.main(self.tr("Cancel the scan"), self.on_escape)
        self.other(self.tr("Ask for help"), self.answering(Code.NEEDS_STAFF))
