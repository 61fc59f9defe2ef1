"""Looks for the texts that an agent expects. Standard library only, as the station imports it.

Case and spacing are ignored, and nothing else: a near miss is a miss. A match takes whole words, numbers and
references, so "Ann" is not found in "Joanna", nor "250.00" in "1,250.00" or "-250.00", nor "AB-10442" in
"AB-10442-07".
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from kiosk.pages.identity import licence
from kiosk.pages.model import Page
from kiosk.pages.scripts import is_unspaced

# Print and OCR use typographic forms where a keyboard has one key.
_TYPED = str.maketrans("‘’‚“”„‐‑‒–—−", "'''\"\"\"------")
_WORD_ACROSS_LINES = re.compile(r"(?<=[^\W\d])-\n(?=[^\W\d])")
_WITHIN_LINE = r"[^\S\n]*"
_INSIDE_NUMBER = re.compile(r"(?<=\d)(?=[.,']?\d)|(?<=\d[.,'])(?=\d)")

_SHAPES = {"Nd": "9", "Lu": "A", "Ll": "a", "Sc": "$"}
# These are matched against a text's `_shape`.
_AMOUNT_OR_DATE = re.compile(r"[^9-]*(9[9.,]*[.,]99|9999[-/.]99[-/.]99|99?[-/.]99?[-/.]9999)[^9]*")
_JOIN = r"(-\n|[-/_])?"
_BEFORE_A_CODE = re.compile(rf"(9[:.]|[9Aa]{_JOIN})\Z")
_BEFORE_A_NUMBER = re.compile(rf"(9:|9[Aa]*{_JOIN})\Z")  # letters alone are a label or a currency
_AFTER_A_CODE = re.compile(rf"[:.]9|\.A\b|{_JOIN}[9Aa]")
_AFTER_A_NUMBER = re.compile(rf":9|{_JOIN}([Aa]*9|AA|[Aa]\b)")  # small letters are a unit or a word
_QUANTITY = re.compile(r"\$?9[9,']*(\.9+(,9+)?)?(?![.,/:-]?9)")  # not a date, a time or a reference
_MINUS_OR_POINT = re.compile(r"(?<![\w%)-])(-\$?|-[.,]|(?<![.,])[.,])\Z")  # after a word, it is punctuation
_ENDS_IN_CENTS = re.compile(r"9[.,]99\Z")
_MINUS_AFTER = re.compile(r"-(?!\S)")  # as tills and ledgers print it
_CONTEXT = 40


def is_searchable(text: str) -> bool:
    return any(map(str.isalnum, text))


def text_found(expected: Sequence[str], pages: Sequence[Page]) -> dict[str, bool]:
    found = dict.fromkeys(expected, False)
    wanted = {text: _plain(text).casefold() for text in expected if is_searchable(text)}
    for source in (_plain(source) for page in pages for source in _sources(page)):
        folded = "".join(source.split()).casefold()
        for text, plain in wanted.items():
            found[text] = found[text] or ("".join(plain.split()) in folded and _has_whole(source, plain))
    return found


def _sources(page: Page) -> Iterator[str]:
    yield from {page.text, _WORD_ACROSS_LINES.sub("", page.text)}
    # Zones and licences run their fields together, so each field is offered alone too.
    for barcode in page.barcodes:
        yield barcode.text
        if "://" in barcode.text:
            yield barcode.text.replace("/", " ")
        yield from licence.elements(barcode.text).values()
    if holder := page.identity:
        yield from (f"{holder.given_names} {holder.surname}", f"{holder.surname} {holder.given_names}")
        yield holder.document_number


def _plain(text: str) -> str:
    visible = (sign for sign in unicodedata.normalize("NFKC", text) if unicodedata.category(sign) != "Cf")
    return "".join(visible).translate(_TYPED)


def _has_whole(source: str, wanted: str) -> bool:
    origins = [position for position, sign in enumerate(source) for _ in sign.casefold()]
    # Spacing may fall anywhere, but the digits that end one line and start the next are two numbers.
    parts = (_WITHIN_LINE.join(part) if part.isdigit() else re.escape(part) for part in re.findall(r"\d+|\S", wanted))
    pattern = r"\s*".join(parts)
    return any(
        _is_whole(source, origins[match.start(1)], origins[match.end(1) - 1] + 1)
        for match in re.finditer(f"(?=({pattern}))", source.casefold())
    )


def _is_whole(text: str, start: int, end: int) -> bool:
    if not (_is_boundary(text, start) and _is_boundary(text, end)):
        return False
    before, after = _shape(text[max(0, start - _CONTEXT) : start]), _shape(text[end : end + _CONTEXT])
    words = _shape(text[start:end]).split()
    return not (
        _cuts_a_reference(before, words[0], "")
        or _cuts_a_reference("", words[-1], after)
        or _cuts_off_a_sign(before, words, after)
        or _cuts_a_double_name(before, words, after)
    )


def _shape(text: str) -> str:
    """Each digit as 9, each letter that has a case as A or a, and each currency sign as $."""
    return "".join(_SHAPES.get(unicodedata.category(sign), sign) for sign in text)


def _cuts_a_reference(before: str, word: str, after: str) -> bool:
    if "9" not in word or _AMOUNT_OR_DATE.fullmatch(word):
        return False
    if "a" in word.lower():
        return bool(_BEFORE_A_CODE.search(before) or _AFTER_A_CODE.match(after))
    return bool(_BEFORE_A_NUMBER.search(before) or _AFTER_A_NUMBER.match(after))


def _cuts_off_a_sign(before: str, words: list[str], after: str) -> bool:
    """Without its minus or its leading decimal point, a number is another number."""
    leads = _QUANTITY.match(words[0]) and _MINUS_OR_POINT.search(before)
    return bool(leads or (_ENDS_IN_CENTS.search(words[-1]) and _MINUS_AFTER.match(after)))


def _cuts_a_double_name(before: str, words: list[str], after: str) -> bool:
    """One word alone may be looked for in a compound."""
    is_a_name = len(words) > 1 and words[0][0] == words[-1][0] == "A"
    return is_a_name and bool(re.search(r"A[Aa]*-\Z", before) or after.startswith("-A"))


def _is_boundary(text: str, position: int) -> bool:
    if position in (0, len(text)):
        return True
    before, after = text[position - 1], text[position]
    if before.isalpha() and after.isalpha():
        return (before.islower() and after.isupper()) or is_unspaced(before) or is_unspaced(after)
    return not _INSIDE_NUMBER.match(text, position)
