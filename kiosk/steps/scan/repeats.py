"""Finds the sheets that seem to have gone through again after an interruption."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cache

from kiosk.pages.model import Page
from kiosk.pages.scripts import is_unspaced
from kiosk.steps.scan.arrangement import PageId

Sheet = Sequence[Page]
_WORD = re.compile(r"\d+|[^\W\d_]+")
_LEAST_SHARED = 0.6  # of the words
_MISREAD = 0.65  # two readings of one word are at least this alike
_SHORTEST_WORD = 3  # specks are read as shorter ones
_TELLING_WORDS = 2  # as in a name


def repeated_pages(sheets: Sequence[Sheet], interruptions: Iterable[int]) -> dict[PageId, PageId]:
    """Each such page, with the one that it repeats. An interruption is given as the number of sheets before it."""
    words = cache(_words)

    def twins(earlier: Sheet, later: Sheet) -> dict[PageId, PageId]:
        """Empty unless every page has one, since the copies of a form share their backs."""
        found = {}
        for page in later:
            alike = (each for each in earlier if _same_codes(each, page) and _same_words(words(each), words(page)))
            if (twin := next(alike, None)) is None:
                return {}
            found[page.folder.name] = twin.folder.name
        return found

    written = [[page for page in sheet if not page.blank and words(page)] for sheet in sheets]
    repeats: dict[PageId, PageId] = {}
    for count in interruptions:
        before, after = list(filter(None, written[:count])), list(filter(None, written[count:]))
        for start in reversed(range(len(before))):  # the sheet from which the stack may have been put back
            if after and twins(before[start], after[0]):
                overlap = list(map(twins, before[start:], after))
                if 2 * sum(map(bool, overlap)) > len(overlap):
                    repeats |= {page: twin for sheet in overlap for page, twin in sheet.items()}
                    break
    return repeats


def _words(page: Page) -> Counter[str]:
    spaced = "".join(f" {sign} " if is_unspaced(sign) else sign for sign in page.text.casefold())
    return Counter(_WORD.findall(spaced))


def _same_codes(one: Page, other: Page) -> bool:
    """A barcode may go unread in one scan, but it is not misread."""
    ones, others = set(one.barcodes), set(other.barcodes)
    return ones <= others or others <= ones


def _same_words(one: Counter[str], other: Counter[str]) -> bool:
    """Whether misreading explains the differences. Another number or another name is another copy of a form."""
    if (one & other).total() < _LEAST_SHARED * max(one.total(), other.total()):
        return False
    ones, others = list(one - other), list(other - one)
    differences = _unexplained(ones, others), _unexplained(others, ones)
    if all(any(map(str.isdigit, words)) for words in differences):
        return False
    telling = sum(len(word) >= _SHORTEST_WORD or is_unspaced(word[0]) for words in differences for word in words)
    has_misreadings = len(ones) + len(others) > telling  # then a stamp or handwriting may account for one more
    return telling < _TELLING_WORDS + has_misreadings


def _unexplained(words: list[str], others: list[str]) -> list[str]:
    """Those that are not among the others, whether divided differently or slightly misread."""
    joined = "".join(others)

    def is_explained(word: str) -> bool:
        if word in joined or any(len(other) >= _SHORTEST_WORD and other in word for other in others):
            return True
        return not word.isdigit() and bool(get_close_matches(word, others, 1, _MISREAD))

    return [word for word in words if not is_explained(word)]
