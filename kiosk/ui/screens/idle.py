"""Between steps: is the station well?"""

from dataclasses import dataclass

from PySide6.QtWidgets import QLabel

from kiosk.settings import setup_command
from kiosk.station.status import Connection
from kiosk.steps.screens import Idle, View
from kiosk.ui.screen import Screen
from kiosk.ui.text import fitting, label, recast


class IdleScreen(Screen[Idle]):
    def build(self) -> None:
        self.message("idle", self.tr("Welcome"), self.tr("When there is something to sign or scan, it appears here."))
        self._connection, self._scanner, self._unsent = (label(role="chip", wrap=False) for _ in range(3))
        for chip in (self._connection, self._scanner, self._unsent):
            self.others.addWidget(chip)
        self.follow(self.context.status, self._show_connection)
        self._scanner.setVisible(self.context.scanner is not None)
        if self.context.scanner:
            self.follow(self.context.scanner, self._show_scanner)

    def _show_connection(self) -> None:
        status = self.context.status
        text, well = {
            Connection.CONNECTING: (self.tr("Connecting…"), None),
            Connection.ONLINE: (self.tr("Connected"), True),
            Connection.OFFLINE: (self.tr("No connection"), False),
            Connection.REFUSED: (self.tr("Access refused: tell staff"), False),
        }[status.connection]
        self._say(self._connection, text, well)
        self._unsent.setVisible(bool(status.refused or status.unreported or status.undelivered))
        if status.refused:
            self._say(self._unsent, self.tr("A result needs staff"), False)
        else:
            self._say(self._unsent, self.tr("Saved, waiting to be sent"), None)

    def _show_scanner(self) -> None:
        scanner = self.context.scanner
        if scanner and scanner.found:
            self._say(self._scanner, self.tr("Scanner ready"), True)
        elif scanner and scanner.trouble:
            self._say(self._scanner, self.tr("No scanner"), False)
        else:
            self._say(self._scanner, self.tr("Looking for the scanner…"), None)

    def _say(self, chip: QLabel, text: str, well: bool | None) -> None:
        recast(chip, "trouble" if well is False else "chip")
        chip.setText(f"{'✓' if well else '○' if well is None else '⚠'} {text}")


@dataclass
class Unconfigured(View):
    cause: str


class UnconfiguredScreen(Screen[Unconfigured]):
    def build(self) -> None:
        self.message(
            "setup",
            self.tr("This station is not set up yet"),
            self.tr("An administrator runs this command. The station then starts by itself."),
            label(setup_command(), "note"),
            fitting(self.view.cause),
        )
