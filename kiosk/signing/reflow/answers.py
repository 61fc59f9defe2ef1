"""Joins each field, tick box and blank to the print that labels it, so that the two are read together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from kiosk.signing.geometry import Box
from kiosk.signing.phrases import Phrase
from kiosk.signing.reflow.form_page import Answer, Claim, FormPage, turn_of
from kiosk.signing.rendering import Word


@dataclass(frozen=True)
class Labelled(Phrase):
    """A label followed by its answer, or a tick box followed by its label."""

    place: Box
    starts_paragraph: bool
    ends_paragraph: bool

    @cached_property
    def box(self) -> Box:
        return self.place


def with_answers(printed: Sequence[Phrase], answers: Sequence[Answer]) -> list[Phrase]:
    page = FormPage(printed, answers)
    cells = {answer: heading for answer in answers if (heading := page.heading_of(answer))}
    claims: dict[Answer, Claim] = {}
    taken = set(cells.values())
    possible = (claim for answer in answers if answer not in cells for claim in page.claims(answer))
    labelled_above: set[Answer] = set()
    for claim in sorted(possible, key=turn_of):
        if claim.answer in claims or claim.label in taken or (claim.side == "below" and claim.answer in labelled_above):
            continue
        claims[claim.answer] = claim
        taken.add(claim.label)
        if claim.side == "above":
            labelled_above.update(page.later_parts(claim.answer))

    found: list[Phrase] = [
        Labelled(_in_order(heading.words, [answer]), answer.word.box, True, True) for answer, heading in cells.items()
    ]
    used: set[Phrase | Answer] = {*cells, *claims, *taken}
    questions = page.questions([claim for claim in claims.values() if claim.answer.is_tick], taken)
    for question in dict.fromkeys(place.question for place in questions.values()):
        found.append(Labelled(question.words, question.box, True, True))
        used.add(question)
    for _, answer, label, side in claims.values():
        lines, parts = [label], [answer]
        if side != "left" and any(each in taken for each in page.on_line(label.box) if each is not label):
            lines = page.wrapped(label, side == "above", used)
        parts += takewhile(lambda part: part not in used, page.later_parts(answer))
        used.update(lines, parts)
        is_stacked, words = side in ("above", "below"), [word for line in lines for word in line.words]
        both = label.box.joined(answer.box)
        place = Box(both.left, label.box.top, both.width, label.box.height)
        if answer in questions:  # a line is read from the left, so this puts the box next after its question
            asked = questions[answer].question.box
            place = replace(asked, left=asked.left + questions[answer].number / 1000)
        found.append(
            Labelled(_in_order(words, parts), place, is_stacked or answer.is_tick, is_stacked or answer in questions)
        )
    found += [Phrase((each.word,)) for each in answers if each not in used and each.word.text]
    return [*found, *(each for each in printed if each not in used)]


def _in_order(label: Sequence[Word], answers: Sequence[Answer]) -> tuple[Word, ...]:
    words = [each.word for each in answers if each.word.text]
    return (*words, *label) if answers[0].is_tick else (*label, *words)
