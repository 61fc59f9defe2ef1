"""Makes sure that a document can be sealed, by sealing it, before anyone is asked to sign."""

import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from kiosk import files
from kiosk.signing import placement, repair, validation
from kiosk.signing.keys import SealKey
from kiosk.signing.model import Document, Drawn, Evidence, Spot
from kiosk.signing.refusal import Refusal, refusing
from kiosk.signing.rendering import Pages
from kiosk.signing.seal import Sealing
from kiosk.signing.survey import Survey, survey

TRIAL_MARK = Drawn((((0, 0, 2), (40, 20, 2), (80, 0, 2)),))
TRIAL_EVIDENCE = Evidence(
    "trial", "Trial", "Trial", "en", "drawn", "trial", "", "", None, "", "2001-01-01T00:00:00Z", None
)
_DAMAGED = "is too damaged to sign"


async def prepare(original: Path, folder: Path, key: SealKey, field: str | None, anchor: str | None) -> Document:
    """The original is sealed as it is where that works. Only a file that nobody has signed is ever rewritten."""
    with refusing(_DAMAGED):
        found = survey(original)
    if found.signed:
        with refusing("is damaged, and a repair would break its earlier signature"):
            document = await _tried(original, found, folder, key, field, anchor)
    else:
        document = await _unsigned(original, found, folder, key, field, anchor)
    return replace(document, original_sha256=files.sha256(original))


async def _unsigned(
    original: Path, found: Survey, folder: Path, key: SealKey, field: str | None, anchor: str | None
) -> Document:
    if not found.needs_repair:
        with suppress(Refusal), refusing(_DAMAGED):
            return await _tried(original, found, folder, key, field, anchor)
    repaired = folder / "repaired.pdf"
    with refusing(_DAMAGED):
        repair.rewrite(original, repaired)
        return await _tried(repaired, survey(repaired), folder, key, field, anchor, repaired=True)


async def _tried(
    file: Path, found: Survey, folder: Path, key: SealKey, field: str | None, anchor: str | None, repaired: bool = False
) -> Document:
    """While a repair is still possible, anything that a strict validator would object to is a reason for one."""
    last_chance = found.signed or repaired
    with file.open("rb") as stream:
        reader = validation.read(stream, strict=not last_chance)
        earlier = validation.sound_signatures(reader) if found.signed else ()
    with Pages(file) as pages:
        refusals = []
        for spot in placement.spots(pages, found, field, anchor):
            try:
                with refusing("does not take a seal"):
                    await _try_seal(file, spot, earlier, key, folder, strict=not last_chance)
            except Refusal as refusal:
                if not last_chance:
                    raise
                refusals.append(refusal)
            else:
                return Document(file, None, pages.sizes(), spot, sound_signatures=earlier)
    if found.certified:
        raise Refusal("is certified by its author and has no empty signature field that may be signed")
    raise refusals[0]


async def _try_seal(file: Path, spot: Spot, earlier: tuple[str, ...], key: SealKey, folder: Path, strict: bool) -> None:
    with file.open("rb") as stream, tempfile.TemporaryFile(dir=folder) as output:
        await Sealing(validation.read(stream, strict=strict), spot, key, None).finish(
            TRIAL_MARK, TRIAL_EVIDENCE, output
        )
        await validation.confirm(output, spot.field, earlier, timestamped=False)
