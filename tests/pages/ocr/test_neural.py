"""The neural reader, and when it is used."""

import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import ImageDraw, ImageFont

from kiosk.outcomes import SettingsError
from kiosk.pages.ocr import engines
from kiosk.pages.ocr.models import check_reader, models_folder
from kiosk.pages.ocr.reading import read_page
from tests.pages.drawn import CARD, PROSE, blank, letter
from tests.pages.ocr.printed import RECEIPT, grey, read, receipt

SHEET = (148, 110)


def test_a_receipt_is_read_in_rows_with_each_word_in_its_place(models):
    reading, by_tesseract = read(receipt(), models), read(receipt())
    assert reading.text.splitlines() == RECEIPT
    lefts = [[word.left for line in each.lines for word in line.words] for each in (reading, by_tesseract)]
    assert lefts[0] == pytest.approx(lefts[1], abs=25)


def test_a_card_in_chinese_is_turned_and_read(models):
    card, lines = blank(CARD), ["请携带您的保险卡到前台", "会员号码13800138000", "营业时间是上午八点到五点"]
    file = subprocess.check_output(["fc-match", "--format=%{file}", "Noto Sans CJK SC"], text=True)
    ImageDraw.Draw(card).multiline_text((80, 150), "\n".join(lines), "black", ImageFont.truetype(file, 44), spacing=30)
    reading = read(card.rotate(180), models, is_card=True)
    assert (reading.quarter_turns, reading.text.splitlines()) == (2, lines)


def test_a_page_that_tesseract_doubts_is_read_again(models):
    page = grey(letter(SHEET)).copy()
    page[:, np.arange(page.shape[1]) % 10 < 5] = 248  # a print head with dead dots
    found = [
        set(read_page(page, 300, ["eng"], each).text.split()) & set(" ".join(PROSE).split()) for each in (None, models)
    ]
    assert len(found[0]) + 3 < len(found[1])


@pytest.mark.parametrize(
    ("page", "languages"), [(letter(SHEET), ["eng"]), (receipt(), ["eng", "heb"])], ids=["clean print", "other script"]
)
def test_the_models_are_not_loaded_without_need(models, monkeypatch, page, languages):
    english = engines.line_reader(["eng"])
    monkeypatch.setattr(engines, "line_reader", lambda _: english)
    monkeypatch.setattr(engines, "neural", lambda _: pytest.fail("The models were loaded."))
    assert read(page, models, languages).text.splitlines() in (PROSE, RECEIPT)


@pytest.mark.parametrize(
    ("file", "content"), [("det/inference.onnx", "<html>"), ("rec/inference.yml", "PostProcess: {character_dict: [a]}")]
)
async def test_damaged_models_are_reported_and_tesseract_reads(models, tmp_path, caplog, file, content):
    folder = shutil.copytree(models, tmp_path / "models", symlinks=True)
    (folder / file).unlink()
    (folder / file).write_text(content)
    assert read(receipt(), folder).text.splitlines() == RECEIPT
    assert "cannot be used" in caplog.text
    with pytest.raises(SettingsError, match=r"cannot be used.*models fetch"):
        await check_reader(["eng"], None, tmp_path)


async def test_the_check_says_which_reader_is_in_use(models, tmp_path):
    assert "needs `patchwork-kiosk models fetch`" in await check_reader(["eng"], None, tmp_path)
    assert f"(PP-OCRv6, in {models}) reads cards" in await check_reader(["eng", "deu"], models, tmp_path)
    assert "not used, as it cannot read heb" in await check_reader(["eng", "heb"], models, tmp_path)


def test_only_a_chosen_folder_has_to_be_complete(tmp_path):
    assert models_folder(None, tmp_path) is None
    with pytest.raises(SettingsError, match=r"lacks det/inference\.onnx"):
        models_folder(tmp_path, tmp_path)


def test_the_station_s_modules_import_nothing_heavy():
    code = "import sys, kiosk.pages.ocr.models, kiosk.pages.matching, kiosk.pages.identity.summary; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "cv2", "onnxruntime", "tesserocr", "yaml"} & set(loaded)


def test_telemetry_is_off_before_onnxruntime_loads(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    report = "print(os.environ['ORT_DISABLE_TELEMETRY'])"
    spy = f"lambda event, args: event == 'import' and args[0] == 'onnxruntime' and {report}"
    code = f"import os, sys; sys.addaudithook({spy}); import kiosk.pages.ocr.neural"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "1\n"
