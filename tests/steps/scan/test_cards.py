"""Cards and passports."""

import asyncio

import pytest

from kiosk.api.views import Choice, Greeting
from kiosk.sandbox import small_items
from kiosk.steps.scan import feeding
from kiosk.steps.scan.flow import ScanDocument
from kiosk.steps.scan.views import LoadPaper, Review, ScanChoice, TurnOver


async def test_a_card_on_the_glass_is_asked_for_front_and_back(stage, scanner):
    scanner.put_on_glass(small_items.card_front())
    person = stage.begin(ScanDocument, kind="Card", source="glass")
    assert (await person.answers(LoadPaper, Choice.GO)).card
    await person.sees(TurnOver)
    scanner.put_on_glass(small_items.card_back())
    person.answer(Choice.GO)
    await person.answers(Review, Choice.GO)
    result = await stage.result()
    assert result.detail["pages"] == 2
    assert "card off the glass" in stage.step.closing(result).lines[-1].text


@pytest.mark.parametrize(("back", "pages"), [("fed", 2), ("refused", 1), ("never comes", 1)])
async def test_by_itself_a_one_sided_feeder_offers_a_cards_back(stage, scanner, monkeypatch, back, pages):
    monkeypatch.setattr(feeding, "CARD_BACK_SECONDS", 0.5 if back == "never comes" else 60)
    scanner.duplex = False
    scanner.load(small_items.card_front())
    person = stage.begin(ScanDocument, kind="card")
    if back != "never comes":
        assert (await person.sees(TurnOver)).by_itself
        scanner.load(small_items.card_back()) if back == "fed" else person.answer(ScanChoice.REVIEW)
    assert (await stage.result()).detail["pages"] == pages
    assert not stage.step.service.leftover_paper("the next scan").may_be_another_scans()


async def test_a_passport_is_checked_without_sharing_and_read_out_only_by_setting(stage, scanner):
    stage.tables["scanner"]["resolution"] = 300
    scanner.load(await asyncio.to_thread(small_items.passport))
    stage.begin(ScanDocument, kind="card", sides="one")
    detail = (await stage.result()).detail
    assert (detail["identity_read"], detail["expired"]) == (True, False) and "identity" not in detail
    await stage.environment.close()
    stage.environment, stage.tables["pages"] = None, {"share_identity": True}
    person = stage.begin(ScanDocument, kind="card", sides="one")
    await person.answers(Greeting, Choice.GO)
    await person.answers(Review, Choice.GO)
    assert (await stage.result()).detail["identity"]["source"] == "passport"
