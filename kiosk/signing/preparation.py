"""Makes sure that a document can be sealed, by sealing it, before anyone is asked to sign."""

import tempfile
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from kiosk import files
from kiosk.signing import placement, repair, validation
from kiosk.signing.keys import SealKey
from kiosk.signing.model import Document, Drawn, Evidence
from kiosk.signing.refusal import Refusal, refusing
from kiosk.signing.rendering import Pages
from kiosk.signing.sealing import Draft
from kiosk.signing.survey import Survey, survey

TRIAL_MARK = Drawn((((0, 0, 2), (40, 20, 2), (80, 0, 2)),))
TRIAL_EVIDENCE = Evidence(
    "trial", "Trial", "Trial", "en", "drawn", "trial", "", "", None, "", "2001-01-01T00:00:00Z", None
)
_DAMAGED = "is too damaged to sign"
_BEYOND_REPAIR = "is damaged, and a repair would break its earlier signature"


@dataclass(frozen=True)
class Preparation:
    folder: Path
    key: SealKey
    field: str | None
    anchor: str | None

    async def of(self, original: Path) -> Document:
        with refusing(_DAMAGED):
            found = survey(original)
        with refusing(_BEYOND_REPAIR if found.signed else _DAMAGED):
            document = await self._signable(original, found)
        return replace(document, original_sha256=files.sha256(original))

    async def _signable(self, original: Path, found: Survey) -> Document:
        """The original as it is where that works. Only a file that nobody has signed is ever rewritten."""
        repaired = self.folder / "repaired.pdf"
        if found.signed:
            with original.open("rb") as stream:
                earlier = validation.sound_signatures(validation.read(stream))
            if found.damaged and not earlier:
                raise Refusal(_BEYOND_REPAIR)
            if found.undrawn_values:
                repair.append_values(original, repaired)
            return await self._placed(repaired if found.undrawn_values else original, found, earlier)
        if not found.needs_repair:
            with suppress(Refusal), refusing(_DAMAGED):
                return await self._placed(original, found, strict=True)
        repair.rewrite(original, repaired)
        return await self._placed(repaired, survey(repaired))

    async def _placed(self, file: Path, found: Survey, earlier: tuple[str, ...] = (), strict: bool = False) -> Document:
        """With the first spot that takes a seal. `strict` gives up at the first fault, which a repair may mend."""
        refusals = []
        with Pages(file) as pages:
            for spot in placement.spots(pages, found, self.field, self.anchor):
                document = Document(
                    file, None, pages.sizes(), spot, signed_before=found.signed, sound_signatures=earlier
                )
                try:
                    with file.open("rb") as source, tempfile.TemporaryFile(dir=self.folder) as output:
                        await Draft(source, document, self.key, strict=strict).seal(output, TRIAL_MARK, TRIAL_EVIDENCE)
                    return document
                except Refusal as refusal:
                    if strict:
                        raise
                    refusals.append(refusal)
        if found.certified:
            raise Refusal("is certified by its author and has no empty signature field that may be signed")
        raise refusals[0]
