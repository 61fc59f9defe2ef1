"""Helpers for scans through real libsane and the practice scanner."""

from functools import cache

import pytest

from kiosk.outcomes import StepFailed
from kiosk.sandbox import paper
from kiosk.steps.scan.views import Review
from tests.support import pdf

NAMES = ["ALPHA", "BRAVO", "CHARLIE", "DELTA"]
page = cache(paper.named_page)


def load(scanner, *names):
    for name in names:
        scanner.load(*map(page, name.split()))


async def names(stage):
    result = await stage.result()
    found = pdf.page_names(stage.step.pdf, NAMES)
    assert result.detail["pages"] == len(found)
    return found


async def edit(person, change):
    person.answer(change((await person.sees(Review)).contents.arrangement))


async def failure(stage):
    with pytest.raises(StepFailed) as failed:
        await stage.result()
    return failed.value.code, stage.step.failure_facts()["pages_scanned"]
