"""One stack as several PDFs."""

from kiosk.steps.scan.flow import ScanDocument
from tests.steps.scan.scanning import NAMES, load
from tests.support import pdf


async def test_each_part_of_a_split_is_a_pdf_of_its_own(stage, scanner):
    stage.tables["pages"] = {"share_text_characters": 2000}
    load(scanner, "ALPHA BRAVO", "CHARLIE")
    stage.begin(ScanDocument, split="3", keep_blanks=True, expect_text=["charlie", "ECHO"])
    result = await stage.result()
    assert [pdf.page_names(part.pdf, NAMES) for part in result.parts] == [NAMES[:3], [None]]
    assert [part.detail["pages"] for part in result.parts] == [3, 1] and result.detail["pages"] == 4
    assert result.detail["text_found"] == {"charlie": True, "ECHO": False}
    assert "ALPHA" not in result.detail["text_excerpt"].split("\f")[1]
