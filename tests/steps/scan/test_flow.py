"""Sides, cancelling, sharing and stored working files."""

import asyncio
import json

from PIL import Image

from kiosk.api.views import Choice, DeclineReason
from kiosk.outcomes import Code
from kiosk.sandbox import paper
from kiosk.steps.scan.flow import ScanDocument
from kiosk.steps.scan.states import ScanInterruption
from kiosk.steps.scan.views import Feeding, FixProblem, Review, TurnOver
from tests.steps.scan.scanning import NAMES, failure, load, names, page


async def test_backs_are_turned_by_setting(stage, scanner):
    stage.tables["scanner"]["turn_backs"] = True
    back = paper.blank_page().copy()
    back.paste("black", (300, 300, 900, 900))  # no text, so nothing else can turn it
    scanner.load(page("ALPHA"), back)
    stage.begin(ScanDocument)
    await stage.result()
    with Image.open(stage.step.batch.contents().entries[1].page.preview) as preview:
        _, top, _, _ = preview.convert("L").point(lambda level: level < 60).getbbox()
        assert top > preview.height / 2


async def test_both_sides_on_a_one_sided_feeder(stage, scanner):
    scanner.duplex = False
    load(scanner, "ALPHA", "CHARLIE")
    person = stage.begin(ScanDocument, sides="Both")
    await person.sees(TurnOver)
    load(scanner, "DELTA")
    person.answer(Choice.GO)
    assert (await person.sees(FixProblem)).problem.kind is ScanInterruption.BACKS_DIFFER
    load(scanner, "BRAVO")
    person.answer(Choice.GO)
    await person.answers(Review, Choice.GO)
    assert await names(stage) == NAMES


async def test_cancelling_stops_the_feeder(stage, scanner):
    scanner.seconds_per_side = 0.5
    load(scanner, *["ALPHA"] * 30)
    person = stage.begin(ScanDocument)
    await person.answers(Feeding, Choice.DECLINE)
    await person.answers(DeclineReason, Code.DECLINED)
    assert (await failure(stage))[0] is Code.DECLINED
    assert scanner.sheets_waiting > 0


async def test_barcodes_and_text_reach_the_agent_only_by_setting(stage, scanner):
    stage.tables["scanner"]["resolution"] = 300
    stage.tables["pages"] = {"share_barcodes": True, "share_text_characters": 40}
    scanner.load(await asyncio.to_thread(paper.invoice))
    stage.begin(ScanDocument, sides="one")
    result = await stage.result()
    assert result.detail["barcodes"] == result.manifest["barcodes"] != []
    assert len(result.detail["text_excerpt"]) == 40


async def test_working_files_of_format_1_carry_on(stage, scanner):
    sides = stage.folder / "sides"
    sides.mkdir()
    for number, name in enumerate(NAMES[:3], 1):
        page(name).convert("RGB").reduce(2).save(sides / f"{number:05}.pnm")
        note = {"sides": [number], "dpi": 150.0, "role": "whole", "turn_back": False, "glass": False}
        (sides / f"{number:05}.sheet").write_text(json.dumps(note))
    plan = {"order": [3, 1, 2], "turns": {"3": 1}, "kept": {"2": False}, "paired_up_to": 0, "turned_over": False}
    (sides / "arrangement.json").write_text(json.dumps(plan | {"confirmed": True}))
    stage.begin(ScanDocument)
    assert await names(stage) == ["CHARLIE", "ALPHA"]
    assert stage.step.batch.contents().entries[0].turns == 1
