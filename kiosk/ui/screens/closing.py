"""The last word of a step, however it ended."""

from kiosk.outcomes import Code
from kiosk.station.status import Connection
from kiosk.steps.screens import Choice, Closing
from kiosk.ui.screen import Screen
from kiosk.ui.text import label


class ClosingScreen(Screen[Closing]):
    journey = 1.0

    def build(self) -> None:
        self.on_escape = self.answering(Choice.GO)
        self.main(self.tr("Done"), self.on_escape)
        if self.view.ending == "occurred":
            self._thank()
        else:
            self.message(*self._explanation())

    def _thank(self) -> None:
        view, status = self.view, self.context.status
        saved = self.tr("%n page(s) saved.", "", view.pages) if view.pages else self.tr("Your signature is saved.")
        copy = {
            "printing": self.tr("Your copy has gone to the printer."),
            "requested": self.tr("Your wish for a copy is noted. Please ask at the desk."),
            None: None,
        }[view.copy]
        offline = label(self.tr("There is no connection just now. It will be sent as soon as there is."), "note")
        self.message("done", self.tr("Thank you"), saved, copy, offline)
        self.follow(status, lambda: offline.setVisible(status.connection is not Connection.ONLINE))

    def _explanation(self) -> tuple[str, str, str]:
        signature = self.view.task == "signature"
        nothing = self.tr("Nothing has been signed.") if signature else self.tr("No pages were sent.")
        ask = self.tr("Please ask at the desk.")
        match self.view.ending:
            case "withdrawn":
                kept = ask if signature else self.tr("Any pages that were scanned are kept at this station.")
                return "desk", self.tr("This is no longer needed"), kept
            case Code.DECLINED:
                return "desk", self.tr("That’s fine"), nothing
            case Code.WANTS_PAPER:
                return "desk", self.tr("You can sign on paper"), ask
            case Code.NEEDS_STAFF:
                return "desk", self.tr("We have noted that you need help"), ask
            case Code.TIMED_OUT:
                return "clock", self.tr("The time ran out"), f"{nothing} {ask}"
            case Code.DOCUMENT_NOT_FOUND | Code.DOCUMENT_UNAVAILABLE | Code.DOCUMENT_UNSIGNABLE:
                return "pages", self.tr("The document cannot be signed here"), ask
            case _:
                return "desk", self.tr("Sorry, that did not work"), ask
