"""Reads lines with any engine, and gives what it doubts another look."""

import itertools
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median

from kiosk.pages.ocr.pictures import Look, cut
from kiosk.pages.ocr.protocol import Line, LineReader, Strip, Word, confidence_of, length_of
from kiosk.pages.ocr.strokes import Strokes
from kiosk.pages.scripts import is_unspaced

_BARS = re.compile(r"[Iil|! ]+")  # what a scrap of a frame, a fold or a barcode reads as
_SPLIT_AMOUNT = re.compile(r"(.*\d[.,] \d\d|.*\d [.,]\d\d)[A-Za-z*]?")


@dataclass(frozen=True)
class Method:
    """How an engine is used. Each engine has its own scale of confidence."""

    looks: Sequence[Look]  # the first is for every line, and each of the others for the words still in doubt
    sure: float  # a word below this is in doubt
    legible: float  # a word that reaches this counts as read, when two ways up or two engines are compared
    least: float  # a line below this is part of a picture
    least_short: float  # the same for up to four characters, which a speck can resemble


def read_lines(strokes: Strokes, strips: list[Strip], reader: LineReader, method: Method) -> list[Line]:
    """A line for each strip, even if it holds no text."""
    first, *others = method.looks
    lines = [Line(*pair) for pair in zip(strips, _read(strokes, strips, reader, first), strict=True)]
    for look in others:
        _look_again(strokes, lines, reader, look, method)
    return lines


def text_only(lines: list[Line], method: Method, *, is_slip: bool) -> list[Line]:
    """Without what is no text, and without the spaces that engines put inside words."""
    sure = [line.strip for line in lines if len(line.text) > 4 and confidence_of(line.words) >= method.legible]
    usual_height, kept = median([strip.height for strip in sure] or [0]), []
    for line in lines:
        words = [word for word in line.words if word.confidence >= method.least_short or _has_letters([word])]
        # A short line in a row with sure ones is a table's cell, and no speck.
        is_short = length_of(words) <= 4 and not any(line.strip.is_in_row_with(strip) for strip in sure)
        least = method.least_short if is_short else method.least
        # Tesseract doubts till print even when it reads it right, so there a line of the usual size is kept.
        is_usual = is_slip and length_of(words) > 1 and 0.7 < usual_height / line.strip.height < 1.4
        if _has_letters(words) and (is_usual or confidence_of(words) >= least) and not _BARS.fullmatch(line.text):
            words = _joined(words, lambda one, other: is_unspaced(one.text[-1]) or is_unspaced(other.text[0]))
            kept.append(Line(line.strip, _joined(words, _is_split_amount) if is_slip else words))
    return kept


def _read(strokes: Strokes, strips: list[Strip], reader: LineReader, look: Look) -> list[list[Word]]:
    # Each picture is cut while the engines read the one before.
    pictures, for_reader = itertools.tee(cut(strokes, strip, look) for strip in strips)
    readings = reader.read(picture.pixels for picture in for_reader)
    return [list(map(picture.on_page, words)) for picture, words in zip(pictures, readings, strict=True)]


def _look_again(strokes: Strokes, lines: list[Line], reader: LineReader, look: Look, method: Method) -> None:
    """Replace each run of doubtful words whose new reading is surer."""
    doubts = [(line, run) for line in lines for run in _doubtful_runs(line.words, method)]
    readings = _read(strokes, [_piece(line, run, look) for line, run in doubts], reader, look)
    for (line, run), again in reversed(list(zip(doubts, readings, strict=True))):
        # Word boxes can be off, and then the new reading takes in a neighbour or misses a part.
        before = line.words[run]
        is_same_text = abs(length_of(again) - length_of(before)) <= max(1, length_of(before) // 4)
        if is_same_text and confidence_of(again) > confidence_of(before):
            line.words[run] = again


def _doubtful_runs(words: list[Word], method: Method) -> list[slice]:
    runs, start = [], 0
    for sure, group in itertools.groupby(words, lambda word: word.confidence >= method.sure):
        stop = start + len(list(group))
        if not sure and _has_letters(words[start:stop]):
            runs.append(slice(start, stop))
        start = stop
    return runs


def _piece(line: Line, run: slice, look: Look) -> Strip:
    """The part of the line between the run's neighbours, which lie either way round in right-to-left text."""
    left, right = min(word.left for word in line.words[run]), max(word.right for word in line.words[run])
    others = line.words[: run.start] + line.words[run.stop :]
    before = [word.right for word in others if word.left + word.right < left + right]
    after = [word.left for word in others if word.left + word.right >= left + right]
    end = round(look.ends * line.strip.height)
    left = (max(before) + left) // 2 + end if before else line.strip.left
    right = (min(after) + right) // 2 - end if after else line.strip.right
    return line.strip.between(left, max(right, left + 1))


def _has_letters(words: list[Word]) -> bool:
    return any(sign.isalnum() for word in words for sign in word.text)


def _is_split_amount(one: Word, other: Word) -> bool:
    """A till gives the decimal point a whole cell, which looks like a space."""
    return bool(_SPLIT_AMOUNT.fullmatch(f"{one.text} {other.text}"))


def _joined(words: list[Word], belong_together: Callable[[Word, Word], bool]) -> list[Word]:
    whole = words[:1]
    for word in words[1:]:
        if belong_together(last := whole[-1], word):
            left, right = min(last.left, word.left), max(last.right, word.right)
            whole[-1] = Word(last.text + word.text, left, right, confidence_of([last, word]))
        else:
            whole.append(word)
    return whole
