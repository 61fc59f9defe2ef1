"""How a step ended, in the words of the staff's lists."""

from kiosk.api import Code, Phrase

_FAULTY_REQUEST, _NO_DOCUMENT = Phrase("faulty request"), Phrase("document not available")
_UNDER_WAY = Phrase("under way")

ENDINGS: dict[str, Phrase] = {
    "open": _UNDER_WAY,
    "captured": _UNDER_WAY,
    "withdrawn": Phrase("no longer needed"),
    "occurred": Phrase("completed"),
    "failed": Phrase("failed"),
    Code.DECLINED: Phrase("declined"),
    Code.WANTS_PAPER: Phrase("wants paper"),
    Code.NEEDS_STAFF: Phrase("asked for staff"),
    Code.TIMED_OUT: Phrase("time ran out"),
    Code.NO_HANDLER: _FAULTY_REQUEST,
    Code.INVALID_ARGS: _FAULTY_REQUEST,
    Code.DOCUMENT_NOT_FOUND: _NO_DOCUMENT,
    Code.DOCUMENT_UNAVAILABLE: _NO_DOCUMENT,
    Code.DOCUMENT_UNSIGNABLE: Phrase("cannot be signed"),
    Code.NO_SCANNER: Phrase("no scanner"),
    Code.NO_PAPER: Phrase("no paper"),
    Code.PAPER_JAM: Phrase("paper jam"),
    Code.COVER_OPEN: Phrase("scanner open"),
    Code.SCANNER_BUSY: Phrase("scanner busy"),
    Code.SCANNER_ERROR: Phrase("scanner fault"),
    Code.BLANK_DOCUMENT: Phrase("only blank pages"),
    Code.PAGE_COUNT_MISMATCH: Phrase("wrong number of pages"),
    Code.PAGE_CUT_OFF: Phrase("page cut off"),
    Code.WRONG_PERSON: Phrase("wrong person"),
    Code.STORAGE_ERROR: Phrase("storage problem"),
    Code.INTERNAL_ERROR: Phrase("station fault"),
}
