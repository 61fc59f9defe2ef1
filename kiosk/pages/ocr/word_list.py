"""The words of a language, in the form in which a Tesseract language file holds them."""

import re
from collections.abc import Sequence

_LAST_OF_NODE, _ENDS_WORD, _FLAG_BITS = 1, 4, 3
_PARTS = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")
_NUMBER = re.compile(r"[A-Z]*\d+[A-Z]?")  # with the letters of a reference, or its S would be taken for a 5
# Punctuation may stand round a word, or join two.
_TIDY = re.compile(r"[\W_]{0,2}\w+(?:[-—/'’]\w+|(?<=\d)[.,:]\d+)*[\W_]{0,3}")
_MISREAD_AMOUNT = re.compile(r"\d([.,])\d{3}\1\d\d$")  # such as 7.471.94


class WordList:
    def __init__(self, edges: Sequence[int], letters: Sequence[str]) -> None:
        """`edges` is a graph. Each is a letter's number, flags, and where the next node's edges start."""
        self._edges = edges
        self._numbers = {letter: number for number, letter in enumerate(letters)}
        self._letter_bits = len(letters).bit_length()

    def knows(self, text: str) -> bool:
        """Whether it is made of listed words and of numbers."""
        if not _TIDY.fullmatch(text) or _MISREAD_AMOUNT.search(text):
            return False
        return all(_NUMBER.fullmatch(part) or self._lists(part.replace("’", "'")) for part in _PARTS.findall(text))

    def _lists(self, word: str) -> bool:
        at, flags, letter_mask = 0, 0, (1 << self._letter_bits) - 1
        for place, letter in enumerate(word):
            if place and not at:
                return False
            number = self._numbers.get(letter)
            while (edge := self._edges[at]) & letter_mask != number:
                if edge >> self._letter_bits & _LAST_OF_NODE:
                    return False
                at += 1
            flags = edge >> self._letter_bits
            at = flags >> _FLAG_BITS
        return bool(flags & _ENDS_WORD)
