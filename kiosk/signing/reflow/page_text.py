"""A page's print, form values and typed comments as paragraphs."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise, zip_longest
from pathlib import Path
from statistics import median

import pikepdf

from kiosk.signing import pdf_objects, shaping
from kiosk.signing.appearances.fields import shown_text
from kiosk.signing.forms.filling import fill
from kiosk.signing.forms.model import Entry
from kiosk.signing.forms.widgets import form_widgets
from kiosk.signing.geometry import Box
from kiosk.signing.pdf_objects import items, numbers, rect_of, text_of
from kiosk.signing.phrases import Phrase, continues, phrases
from kiosk.signing.places.scanned_text import may_be_scan
from kiosk.signing.plain_text import plain
from kiosk.signing.reflow.answers import Labelled, with_answers
from kiosk.signing.reflow.columns import Line, lines
from kiosk.signing.reflow.form_page import COLONS, Answer
from kiosk.signing.reflow.model import BLANK, TICKED, UNTICKED, Paragraph
from kiosk.signing.rendering import LEADER, SOFT_HYPHEN, PdfPage, PdfPages, Word

_LIST_ITEM = re.compile(rf"[•◦▪●■–{TICKED}{UNTICKED}]|\(?(\d{{1,2}}|[a-z])[.)]$")
_HEADING = 1.2  # times the height of the page's usual text
_MORE_WORDS = 1.5  # times those of a text layer
_ONE_LINE = 24.0
_USUAL_HEIGHT = 12.0
_Turn = Callable[[Box], Box]
_TURNS: tuple[_Turn, ...] = (
    lambda box: box,
    lambda box: Box(box.top, -box.right, box.height, box.width),
    lambda box: Box(-box.right, -box.bottom, box.width, box.height),
    lambda box: Box(-box.bottom, box.left, box.height, box.width),
)


def paragraphs(file: Path, page: int, entries: Iterable[Entry] = ()) -> tuple[Paragraph, ...]:
    """In reading order, with `entries` filled in. A scan without a text layer is read by OCR."""
    with pikepdf.open(file) as pdf, PdfPages(file, forms=False) as pages, pages.page(page) as shown:
        fill(pdf, entries, page)
        printed, fields, strikes = shown.words(), list(_fields(pdf, page, shown)), list(_strikes(pdf, page, shown))
        comments = list(_typed_comments(pdf, page, shown))
        by_ocr = _scanned_words(file, page, printed) if may_be_scan(pdf.pages[page], shown.text()) else []
    printed = by_ocr or printed
    turn = _upright(printed)
    on_page = {turn(word.box): word.box for word in printed}
    upright = [Word(word.text, turn(word.box)) for word in printed]
    height = median(box.height for box in on_page) if on_page else _USUAL_HEIGHT

    def placed(added: Word) -> Answer:
        whole = turn(added.box)
        top = whole.middle[1] - height / 2 if whole.height <= _ONE_LINE else whole.top
        on_page[first_line := Box(whole.left, top, whole.width, height)] = added.box
        return Answer(Word(added.text, first_line), whole)

    answers, typed = list(map(placed, fields)), list(map(placed, comments))
    blanks = _blanks(upright, [each.box for each in (*answers, *typed)])
    found = [*with_answers(phrases(upright), [*answers, *blanks]), *(Phrase((each.word,)) for each in typed)]
    made = (
        _paragraph([Word(text, on_page[box]) for text, box in words], strikes, _height(words) > _HEADING * height)
        for words in _grouped(list(lines(found)))
    )
    return tuple(replace(each, by_ocr=bool(by_ocr)) for each in made)


def _scanned_words(file: Path, page: int, printed: list[Word]) -> list[Word]:
    """Empty if the picture adds little to the page's own text, which is exact."""
    from kiosk.signing.reflow.recognition import recognised_words  # Tesseract loads slowly, and few documents need it

    found = list(recognised_words(file, page))
    return found if len(found) > _MORE_WORDS * len(printed) else []


def _fields(pdf: pikepdf.Pdf, page: int, shown: PdfPage) -> Iterator[Word]:
    for widget in form_widgets(pdf, page):
        if widget.kind in ("check", "radio"):
            text = TICKED if widget.is_on else UNTICKED
        elif widget.kind in ("text", "combo", "list"):
            text = plain(shown_text(widget)) or BLANK
        elif widget.kind == "signature":
            text = BLANK if widget.setting("/V") is None else ""
        else:
            continue
        if widget.is_seen and (box := shown.displayed(widget.rect)).width and box.height:
            yield Word(text, box)


def _blanks(words: list[Word], covered: list[Box]) -> Iterator[Answer]:
    """The printed lines to write on that nothing covers. Dots that lead to a page number or a price are none."""
    written = [*covered, *(word.box for word in words if not LEADER.fullmatch(word.text))]
    for (text, box), after in zip_longest(words, words[1:]):
        if not LEADER.fullmatch(text) or box.width <= 1.5 * box.height:
            continue
        if "_" not in text and after and continues(box, after.box) and any(map(str.isdigit, after.text)):
            continue
        if not any(
            box.shared_height(each) > box.height / 3 and box.shared_width(each) > box.height for each in written
        ):
            yield Answer(Word(BLANK, box), box)


def _typed_comments(pdf: pikepdf.Pdf, page: int, shown: PdfPage) -> Iterator[Word]:
    for comment in _comments(pdf, page, "FreeText"):
        if text := plain(pdf_objects.contents_of(comment)):
            yield Word(text, shown.displayed(rect_of(comment)))


def _strikes(pdf: pikepdf.Pdf, page: int, shown: PdfPage) -> Iterator[Box]:
    for comment in _comments(pdf, page, "StrikeOut"):
        points = numbers(comment.get("/QuadPoints"))
        corners = [(points[at : at + 8 : 2], points[at + 1 : at + 8 : 2]) for at in range(0, len(points) - 7, 8)]
        for rect in [(min(xs), min(ys), max(xs), max(ys)) for xs, ys in corners] or [rect_of(comment)]:
            yield shown.displayed(rect)


def _comments(pdf: pikepdf.Pdf, page: int, kind: str) -> Iterator[pikepdf.Object]:
    for annotation in items(pdf.pages[page].obj.get("/Annots")):
        if text_of(annotation.get("/Subtype")) == kind and not pdf_objects.flags_of(annotation) & pdf_objects.UNSEEN:
            yield annotation


def _upright(words: list[Word]) -> _Turn:
    """Maps boxes so that the page's text runs from left to right, however it is turned and whatever its script."""
    is_right_to_left = sum(shaping.is_right_to_left(word.text) for word in words) > len(words) / 2

    def mirrored(turn: _Turn) -> _Turn:
        return lambda box: Box(-(turned := turn(box)).right, turned.top, turned.width, turned.height)

    def neighbours(turn: _Turn) -> int:
        boxes = (turn(word.box) for word in words[:200])
        return sum(continues(one, other) and other.left > one.left for one, other in pairwise(boxes))

    return max(map(mirrored, _TURNS) if is_right_to_left else _TURNS, key=neighbours)


def _grouped(ordered: list[Line]) -> Iterator[list[Word]]:
    gaps = [other.box.top - one.box.bottom for one, other in pairwise(ordered) if other.box.top > one.box.top]
    usual_gap = sorted(gaps)[len(gaps) // 3] if gaps else 0
    words: list[Word] = []
    last: Phrase | None = None
    for at, line in enumerate(ordered):
        for phrase in line.phrases:
            if last and (
                _are_apart(last, phrase)
                or (phrase is line.phrases[0] and not _runs_on(ordered[at - 1], line, usual_gap))
            ):
                yield words
                words = []
            words += phrase.words
            last = phrase
    if words:
        yield words


def _are_apart(one: Phrase, following: Phrase) -> bool:
    """Whether they belong to different questions of a form."""
    if isinstance(one, Labelled) and one.ends_paragraph:
        return True
    if isinstance(following, Labelled):
        return following.starts_paragraph or (isinstance(one, Labelled) and not following.text[0].islower())
    return one.text.endswith(COLONS) and following.text.endswith(COLONS)  # the line between them is drawn


def _runs_on(line: Line, following: Line, usual_gap: float) -> bool:
    last, first = line.phrases[-1].words[-1], following.phrases[0].words[0]
    height = last.box.height
    if (
        _LIST_ITEM.match(first.text)
        or abs(_height(following.phrases[0].words) / _height(line.phrases[-1].words) - 1) > 0.15
    ):
        return False
    if following.box.top < line.box.top:  # the next column
        return first.text[0].islower()
    if first.text[0].islower() and following.box.top - line.box.bottom < height:
        return True
    is_close = following.box.top - line.box.bottom < min(usual_gap, 1.2 * height) + 0.35 * height
    is_full = line.box.right + min(first.box.width, 8 * height) + height > line.margin
    is_row = any(other.box.left - one.box.right > 2 * height for one, other in pairwise(line.phrases))
    return is_close and is_full and not is_row


def _height(words: Iterable[Word]) -> float:
    return median(word.box.height for word in words)


def _paragraph(words: list[Word], strikes: list[Box], heading: bool) -> Paragraph:
    text = ""
    struck: list[tuple[int, int]] = []
    for word in words:
        if text.endswith(SOFT_HYPHEN):
            text = text[:-1] + ("" if word.text[0].islower() else "-")
        elif text and not (_is_unspaced(text[-1]) and _is_unspaced(word.text[0])):
            text += " "
        start, text = len(text), text + word.text
        if any(box.contains(*word.box.middle) for box in strikes):
            struck.append((struck.pop()[0] if struck and struck[-1][1] >= start - 1 else start, len(text)))
    box = words[0].box.joined(*(word.box for word in words[1:]))
    return Paragraph(text.replace(SOFT_HYPHEN, "-"), box, heading, tuple(struck))


def _is_unspaced(letter: str) -> bool:
    """Chinese and Japanese break lines anywhere, and have no spaces there."""
    return unicodedata.east_asian_width(letter) in "WF" and not unicodedata.name(letter, "").startswith("HANGUL")
