"""Makes sure that a document can be sealed, by sealing it, before anyone is asked to sign."""

import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from kiosk import files
from kiosk.signing import contents, sealing, validation, visibility
from kiosk.signing.appearances.normalise import normalise
from kiosk.signing.forms.widgets import form_widgets
from kiosk.signing.incremental import Update
from kiosk.signing.keys import SealKey
from kiosk.signing.model import Drawn, Evidence, PreparedDocument, Sitting
from kiosk.signing.pdf_objects import is_widget
from kiosk.signing.places import matching
from kiosk.signing.places.model import Place, PlaceRequest
from kiosk.signing.refusal import Refusal, refusing
from kiosk.signing.sitting import SealOrder, seal_order

_TRIAL_MARK = Drawn((((0, 0, 2), (40, 20, 2), (80, 0, 2)),))
_TRIAL_EVIDENCE = Evidence("", "Trial", "Trial", "en", "drawn", "", "", "", None, "", "2001-01-01T00:00:00Z", None)
_MOST_TRIED = 4
_BEYOND_REPAIR = "has an earlier signature that cannot be kept, as the file is damaged or was joined to another"


def trial_order(document: PreparedDocument, places: Sequence[Place]) -> SealOrder:
    sitting = Sitting(_TRIAL_MARK, tuple(place.id for place in places), date(2001, 1, 1), _TRIAL_MARK)
    return seal_order(document, sitting, _TRIAL_EVIDENCE)


@dataclass(frozen=True)
class Preparation:
    original: Path
    folder: Path
    document_id: str
    request: PlaceRequest
    key: SealKey
    trial: bool
    first: frozenset[str] | None

    async def document(self) -> PreparedDocument:
        """The original as it is where that works. Only a file that nobody has signed is ever rewritten."""
        copy = contents.faithful_copy(self.original, self.folder)
        if copy.found.signed:  # its whole form is read, so that the trial changes all that the seal will
            file, sound = self._signed_file(copy.found.damaged)
            return await self._tried(replace(contents.read(file, copy, self.request), sound_signatures=sound))
        if copy.file == self.original:
            with suppress(Refusal):
                return await self._tried(contents.read(copy.file, copy, self.request, self.first), strict=True)
            copy = contents.faithful_copy(self.original, self.folder, rewrite=True)
        return await self._tried(contents.read(copy.file, copy, self.request, self.first))

    def _signed_file(self, damaged: bool) -> tuple[Path, tuple[str, ...]]:
        """With the values appended that it leaves to the reader to draw, and the signatures in it that hold."""
        with refusing(_BEYOND_REPAIR), Update(self.original) as update:
            sound = validation.sound_signatures(update.writer.prev)
            if damaged and not sound:
                raise Refusal(_BEYOND_REPAIR)
            if not (changed := normalise(update.pdf, list(form_widgets(update.pdf)), signed=True)):
                return self.original, sound
            for widget in filter(is_widget, changed):
                update.set_entries(widget, ("/AP", "/AS"))
            update.drop_form_entry("/NeedAppearances")
            with files.replacing(drawn := self.folder / "drawn.pdf") as output:
                update.write(output)
            return drawn, sound

    async def _tried(self, document: PreparedDocument, *, strict: bool = False) -> PreparedDocument:
        """`strict` gives up at the first fault, which a rewrite may put right."""
        document = replace(
            document,
            shown=replace(document.shown, document_id=self.document_id),
            original_sha256=files.sha256(self.original),
        )
        if not self.trial:
            return document
        file = document.file
        assert file
        document = await self._without_demanding_fields(document)
        selection = matching.select(document, self.request)
        with refusing(sealing.NO_SEAL), Update(file, strict=strict) as update:
            signatures = selection.signatures[: 1 if selection.person_picks else _MOST_TRIED]
            await self._seal(update, document, [*signatures, *selection.initials[:1]])
            update.start_again()
            places = [*selection.signatures, *(place for place in selection.initials if place.label)]
            with refusing(contents.DAMAGED):
                hidden = visibility.hidden_places(update, document, places, self.folder)
        if hidden:
            raise Refusal(f"would hide the ink, as something covers the place for it on page {hidden[0].page + 1}")
        return document

    async def _without_demanding_fields(self, document: PreparedDocument) -> PreparedDocument:
        """A field that demands another kind of seal is no place."""
        closed = set()
        for place in (each for each in document.open_places if each.has_demands):
            try:
                assert document.file
                with refusing(sealing.NO_SEAL), Update(document.file) as update:
                    await self._seal(update, document, [replace(place, kind="signature")])
            except Refusal:
                closed.add(place)
        return replace(document, places=tuple(place for place in document.places if place not in closed))

    async def _seal(self, update: Update, document: PreparedDocument, places: Sequence[Place]) -> None:
        order = trial_order(replace(document, places=tuple(places), page_initials=(), clear_paper=None), places)
        with tempfile.TemporaryFile(dir=self.folder) as output:
            await sealing.seal(update, order, self.key, output)
