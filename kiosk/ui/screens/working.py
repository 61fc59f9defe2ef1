"""The station is busy and needs nothing from the person."""

from kiosk.steps.scan_views import Finishing
from kiosk.steps.screens import Working
from kiosk.ui.screen import Screen
from kiosk.ui.widgets import progress_bar


class WorkingScreen(Screen[Working]):
    def build(self) -> None:
        saving = self.view.on == "saving"
        self.journey = 0.9 if saving else 0.05
        self.message("clock", self.tr("Saving…") if saving else self.tr("One moment…"), progress_bar())


class FinishingScreen(Screen[Finishing]):
    journey = 0.6

    def build(self) -> None:
        batch = self.view.batch
        bar = progress_bar(0, len(batch.sides))
        self.message("clock", self.tr("Finishing the pages…"), self.tr("You can take the paper now."), bar)
        self.follow(batch, lambda: bar.setValue(len(batch.sides) - batch.unfinished))
