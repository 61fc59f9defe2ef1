"""The console, used in Chromium as a newcomer would."""

import os
import shutil

import pytest
from PIL import Image
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from kiosk.sandbox.console.station_state import StationState
from kiosk.sandbox.server import Sandbox

QUIET_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--window-size=1280,800",
)
MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


@pytest.fixture(scope="module")
def browser():
    chromium, driver = shutil.which("chromium") or shutil.which("chromium-browser"), shutil.which("chromedriver")
    assert chromium and driver, "Install Chromium and its driver, as ./dev test does."
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    for flag in QUIET_FLAGS + (("--no-sandbox",) if os.geteuid() == 0 else ()):
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        yield browser


class Page:
    def __init__(self, browser, url):
        self.browser = browser
        self.until = WebDriverWait(browser, 20, 0.02, [StaleElementReferenceException]).until
        browser.get(url)
        self.find("Reachable")

    def __getitem__(self, element_id):
        return self.browser.find_element(By.ID, element_id)

    def find(self, text):
        return self.until(lambda browser: browser.find_element(By.XPATH, f"//body//*[text()='{text}']"))

    def says(self, element_id, words):
        self.until(lambda _: words in self[element_id].text, f"{element_id} does not say {words}")

    def press(self, text):
        self.until(lambda _: self.find(text).is_enabled() and self.find(text).get_attribute("aria-busy") != "true")
        self.find(text).click()

    def type(self, element_id, text):
        """Over what is there. WebDriver's clear() sends no input event, so the page would restore the text."""
        self[element_id].send_keys(Keys.CONTROL, "a", Keys.NULL, Keys.DELETE, text)

    def pick(self, element_id, text):
        Select(self[element_id]).select_by_visible_text(text)

    def propose(self, sandbox):
        before = len(sandbox.patchwork.actions)
        self.press("Propose")
        self.until(lambda browser: len(browser.find_elements(By.TAG_NAME, "li")) > before)
        return sandbox.patchwork.actions[-1]

    def upload(self, kind, file):
        self[f"{kind}-file"].send_keys(str(file))

    def resize(self, width, height, text_pixels):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.browser.execute_cdp_cmd("Page.setFontSizes", {"fontSizes": {"standard": text_pixels}})


@pytest.fixture
def page(browser, sandbox):
    yield Page(browser, sandbox.url)
    browser.get("about:blank")


@pytest.fixture
def report(http, api_key):
    def report(action, state, **detail):
        body = {"tool_call_id": action.tool_call_id, "state": state, "detail": detail}
        http.post(f"/v1/loom/runs/{action.run_id}/outcome", headers=api_key, json=body).raise_for_status()

    return report


def put_on_screen(sandbox, action):
    sandbox.show_station(StationState("desk", action.tool_call_id))


def test_a_row_follows_a_signature_from_proposal_to_pdf(page, sandbox, http, report):
    action = page.propose(sandbox)
    assert (action.patch_ref, action.args["document_id"]) == ("collect_signature@1", "visitor-agreement")
    page.find("Proposed")
    sandbox.show_station(StationState(queued=frozenset([action.tool_call_id])))
    page.find("Queued")
    put_on_screen(sandbox, action)
    page.says("actions", "Go to the kiosk’s window")
    sandbox.show_station(StationState(saved=frozenset([action.tool_call_id])))
    page.find("Saved")
    report(action, "occurred", record_id="r1")
    (sandbox.delivered / "r1.pdf").write_bytes(b"%PDF-signed")
    assert http.get(page.find("Open the PDF").get_attribute("href")).content == b"%PDF-signed"


def test_a_step_for_another_station_says_so_and_can_be_withdrawn(page, sandbox):
    page.type("args", '{"station": "Upstairs"}')
    action = page.propose(sandbox)
    page.find("For another station")
    page.press("Withdraw")
    page.find("Withdrawn")
    assert action.withdrawn


def test_the_countersignature_waits_for_a_signed_packet(page, sandbox, report):
    page.press("Countersign")
    page.says("about", "Finish the Packet example first")
    assert not page["propose"].is_enabled()
    page.press("Packet")
    report(page.propose(sandbox), "occurred", record_id="r7")
    page.press("Countersign")
    assert page.propose(sandbox).args["from_record"] == "r7"


def test_each_part_of_a_split_has_a_link(page, sandbox, report):
    page.press("Split")
    for name in "ab":
        (sandbox.delivered / f"{name}.pdf").touch()
    report(page.propose(sandbox), "occurred", documents=[{"record_id": "a"}, {"record_id": "b"}])
    assert page.find("Open PDF 2").get_attribute("href").endswith("/b.pdf")


def test_an_uploaded_pdf_replaces_the_examples_document_until_the_reset(page, sandbox, tmp_path):
    (file := tmp_path / "My Lease.PDF").write_bytes(b"%PDF-1.7 lease")
    page.upload("document", file)
    page.until(lambda _: page["document"].get_attribute("value") == "My-Lease")
    args = page.propose(sandbox).args
    assert (sandbox.documents / f"{args['document_id']}.pdf").read_bytes() == file.read_bytes()
    assert "anchor" not in args
    page.press("Reset example")
    assert page.propose(sandbox).args["anchor"] == "Signature of visitor"


def test_an_uploaded_image_is_what_the_feeder_gives(page, sandbox, tmp_path):
    Image.new("RGB", (300, 200), "red").save(file := tmp_path / "note.tif", dpi=(150, 150))
    page.press("Scan")
    page.upload("paper", file)
    page.until(lambda _: page["paper"].get_attribute("value") == "note")
    put_on_screen(sandbox, page.propose(sandbox))
    page.says("feeder", "1 sheet")
    assert sandbox.scanner.pull().front.size == (600, 400)


def test_a_card_lies_on_the_glass_and_is_turned_over(page, sandbox):
    page.press("Card")
    put_on_screen(sandbox, page.propose(sandbox))
    page.says("glass", "Front")
    front = sandbox.scanner.glass()
    page.press("Turn over")
    page.says("glass", "Back")
    assert sandbox.scanner.glass() is not front
    assert sandbox.scanner.sheets_waiting == 0


def test_a_sheet_lost_to_an_armed_unplugging_is_put_back(page, sandbox):
    page.pick("fault", "Cable comes out")
    page.press("Arm")
    page.find("Unplugs at sheet 2")
    page.press("To feeder")
    page.says("feeder", "3 sheets")
    sandbox.scanner.pull()
    lost = sandbox.scanner.pull()
    page.says("tray", "2 sheets")
    page.press("Plug in")
    page.press("Put back from sheet")
    page.find("Type the number of the sheet that the kiosk asks for.")
    page.type("put-back-sheet", "2")
    page.press("Put back from sheet")
    page.says("feeder", "2 sheets")
    assert sandbox.scanner.pull() is lost


def test_faults_are_fixed_one_by_one_or_all_at_once(page, sandbox):
    page.press("Cause a jam")
    page.press("Open cover")
    page.find("Cover open, Jammed")
    page.press("Close cover")
    page.find("Jammed")
    page.press("Unplug")
    page.press("Start an outage")
    page.find("Unreachable")
    action = page.propose(sandbox)
    page.press("Start over")
    page.find("Ready")
    assert action.withdrawn and not sandbox.patchwork.outage


def test_a_double_click_counts_once(page, sandbox):
    for label in ("Propose", "Cause a jam"):
        ActionChains(page.browser, 0).click(page.find(label)).pause(0.15).click().perform()
    page.press("To feeder")
    page.says("feeder", "3 sheets")
    assert (len(sandbox.patchwork.actions), page["scanner"].text) == (1, "Jammed")


def test_errors_name_what_was_typed_or_uploaded(page, sandbox, tmp_path):
    for typed, explanation in (("{\n oops", "line 2: 'oops'"), ("[1]", "not '[1]'"), ('{"a": NaN}', "NaN")):
        page.type("args", typed)
        page.press("Propose")
        page.says("args-problem", explanation)
    (file := tmp_path / "letter.docx").write_bytes(b"PK")
    page.upload("document", file)
    page.says("args-problem", "'letter.docx' is not a PDF")
    page.type("fault-sheet", "two")
    page.press("Arm")
    page.says("controls", "not 'two'")
    assert sandbox.patchwork.actions == []


def test_nothing_looks_alive_after_the_stop_and_a_restart_carries_on(browser, tmp_path):
    with Sandbox(tmp_path, persistent=True) as first:
        page = Page(browser, first.url + "/console")
        put_on_screen(first, page.propose(first))
        page.find("On screen")
    page.says("stopped", "The demo has stopped")
    assert browser.find_elements(By.CSS_SELECTOR, ":is(button, select, input, textarea):enabled, a") == []
    assert {badge.get_attribute("data-tone") for badge in browser.find_elements(By.CLASS_NAME, "badge")} == {"plain"}
    with Sandbox(tmp_path, persistent=True) as second:
        page.press("Withdraw")
        page.find("Withdrawn")
        assert second.patchwork.actions[0].withdrawn


@pytest.mark.parametrize(("width", "text_pixels"), [(1280, 32), (1280, 24), (400, 16), (1280, 16)])
def test_it_fits_the_window(page, sandbox, width, text_pixels):
    for _ in range(9):
        sandbox.patchwork.propose("scan_document@1", {"instructions": "x" * 300})
    page.find("Proposed")
    page.resize(width, 660, text_pixels)  # what a browser's own bars leave of 800
    overflowing = """return [...document.querySelectorAll("html, .card, ol, button, label")]
        .filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.outerHTML.slice(0, 60))"""
    assert page.browser.execute_script(overflowing) == []
    assert page["propose"].value_of_css_property("font-size") == f"{text_pixels}px"
    if (width, text_pixels) == (1280, 16):
        assert page.browser.execute_script("return document.documentElement.scrollHeight") <= 660


def test_markup_stays_text(page, sandbox, report):
    report(sandbox.patchwork.propose(MARKUP, {"instructions": MARKUP}), "failed", reason=MARKUP)
    page.find("Failed")
    page.press("What the agent was told")
    assert page["actions"].text.count(MARKUP) == 4
    assert page["actions"].find_elements(By.CSS_SELECTOR, "img, b") == []


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Origin": "null"},
        {"Origin": "http://other.example"},
        {"Host": "other.example", "Origin": "http://other.example"},
    ],
)
def test_controls_refuse_other_origins_and_hosts(sandbox, http, headers):
    assert http.post("/console/commands", headers=headers, json={"do": "outage", "present": True}).status_code == 403
    assert not sandbox.patchwork.outage


def test_outcomes_are_not_shown_under_another_host_name(http):
    assert http.get("/console/state", headers={"Host": "other.example"}).status_code == 403
