"""What the review screen says of a batch and of its pages."""

from kiosk.api import Phrase
from kiosk.pages.model import PageWarning
from kiosk.steps.scan.contents import Entry, Status
from kiosk.steps.scan.states import ScanInterruption
from kiosk.steps.scan.views import Review

# A page that went in without clean-up is whole, and scanning it again would change nothing.
_FLAGS: dict[PageWarning, Phrase] = {
    "cut_off": Phrase("Cut off"),
    "blurred": Phrase("Blurred"),
    "streaked": Phrase("Streaks"),
}
_LEFT_OUT = {
    Status.BLANK: Phrase("Blank"),
    Status.SEPARATOR: Phrase("Separator"),
    Status.REMOVED: Phrase("Removed"),
    Status.REPLACED: Phrase("Replaced"),
}


def flag(entry: Entry) -> Phrase | None:
    flags = (phrase for warning, phrase in _FLAGS.items() if warning in entry.page.warnings)
    return next(flags, None) if entry.status is Status.INCLUDED else None


def remark(entry: Entry, view: Review) -> Phrase | None:
    """What goes beside a page's number, or in its place."""
    if entry.number and entry.number in view.repeats:
        return Phrase("Same as {number}?", values={"number": view.repeats[entry.number]})
    starts = len(view.contents.documents) > 1 and (entry.starts_a_document or entry.number == 1)
    part = Phrase("Part {number}", values={"number": entry.document}) if starts else None
    return _LEFT_OUT.get(entry.status) or flag(entry) or part


def alerts(view: Review) -> list[Phrase]:
    pages, found = len(view.contents.included), []
    if view.expected not in (None, pages):
        counts = {"expected": view.expected, "pages": pages}
        found.append(Phrase("Pages expected: {expected}. Here: {pages}.", values=counts))
    if view.interruption is ScanInterruption.FULL:
        found.append(Phrase("This scan is full. Scan any other sheets separately."))
    elif view.interruption is ScanInterruption.BACKS_DIFFER:
        found.append(Phrase("Fronts and backs do not match. Check the order."))
    elif view.interruption is ScanInterruption.FALSE_END:
        found.append(Phrase("The feeder stopped early. Count your sheets: %n came through.", view.sheets))
    elif view.interruption and not view.repeats:
        found.append(Phrase("The scan was interrupted. Check that every page is here, once."))
    if view.repeats:
        page, twin = min(view.repeats.items())
        pair = {"page": page, "twin": twin}
        found.append(Phrase("Is page {page} the same as page {twin}? If so, remove it.", values=pair))
    if flagged := sum(flag(entry) is not None for entry in view.contents.included):
        found.append(Phrase("%n page(s) did not scan well.", flagged))
    return found
