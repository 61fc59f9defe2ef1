"""The pad for initials, and the pad for the signature, with the consent beside the button that gives it."""

from typing import Self

from PySide6.QtWidgets import QHBoxLayout

from kiosk.signing.model import Mark
from kiosk.steps.signature.screens.pad_screen import PadScreen
from kiosk.steps.signature.views import Initialling, Signed, Signing
from kiosk.ui.widgets.controls import Scrolling, switch
from kiosk.ui.widgets.text import fitting, label


class InitiallingScreen(PadScreen[Initialling]):
    progress = 0.8

    def title(self, name: str | None, document: str) -> str:
        text = self.tr("Initials of {name} on “{document}”") if name else self.tr("Your initials on “{document}”")
        return text.format(name=name, document=document)

    def main_text(self) -> str:
        return self.tr("Continue")

    def typing_hint(self) -> str:
        return self.tr("Type your initials")

    def finish(self, mark: Mark) -> None:
        self.answered.emit(mark)


class SigningScreen(PadScreen[Signing]):
    commits = True
    progress = 0.85

    def build(self) -> None:
        theme = self.theme
        self._copy = switch(theme, self.tr("I’d like a copy"), False, lambda _: None)
        self._copy.setParent(self)
        super().build()
        self._consent = self._consent_wording()
        area = Scrolling(label(fitting(self._consent)), self.tr("Consent"), tallest=theme.height // 5)
        row = QHBoxLayout()
        row.setSpacing(theme.em)
        (self.others if theme.upright else row).addWidget(self._copy)  # upright, that leaves the pad lower
        row.addWidget(area, 1)
        self.column.addLayout(row)

    def resume(self, earlier: Self) -> None:
        super().resume(earlier)
        self._copy.setChecked(earlier._copy.isChecked())

    def title(self, name: str | None, document: str) -> str:
        text = self.tr("Signature of {name} on “{document}”") if name else self.tr("Your signature on “{document}”")
        return text.format(name=name, document=document)

    def main_text(self) -> str:
        return self.tr("Agree and sign")

    def typing_hint(self) -> str:
        return self.tr("Type your full name")

    def finish(self, mark: Mark) -> None:
        self.answered.emit(Signed(mark, self._consent, self.context.language, self._copy.isChecked()))

    def show_typing(self, typing: bool) -> None:
        super().show_typing(typing)
        self._copy.setHidden(typing)

    def _consent_wording(self) -> str:
        own = self.view.consent.get(self.context.language)
        if self.view.pages:
            return own or self.tr("By choosing “Agree and sign”, I agree to sign this document electronically.")
        if own:
            return own + " " + self.tr("The document is not shown here.")
        return self.tr("I agree to sign this document electronically, though it is not shown here.")
