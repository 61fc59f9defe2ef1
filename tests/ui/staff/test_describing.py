from dataclasses import replace

import pytest

from kiosk.outcomes import Code, Outcome
from kiosk.ui.staff.describing import Describer
from kiosk.ui.staff.endings import ENDINGS
from tests.ui.staff.scenes import ENTRY, NAMES, RECORD
from tests.ui.stage import staged


def test_every_code_has_words():
    assert set(Code) <= set(ENDINGS)


@pytest.mark.qt
@pytest.mark.parametrize(("code", "words"), [("paper_jam", "Papierstau"), ("of_a_later_release", "fehlgeschlagen")])
async def test_the_list_has_words_and_the_opened_record_has_the_codes(code, words):
    record = replace(RECORD, outcome=Outcome("failed", {"code": code}), report="refused", report_error="not_pending")
    with staged(screen={"language": "de"}):
        describer = Describer(NAMES)
        state = describer.lines(replace(ENTRY, record=record))[1]
    assert words in state and "_" not in state
    assert code in describer.codes(record) and "not_pending" in describer.codes(record)
