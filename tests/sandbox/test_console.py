import os
import shutil

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

QUIET_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--window-size=1280,1000",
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
    def __init__(self, browser):
        self.browser = browser
        self.until = WebDriverWait(browser, 20, 0.02, [StaleElementReferenceException]).until

    def find(self, text):
        return self.until(lambda browser: browser.find_element(By.XPATH, f"//body//*[text()='{text}']"))

    def press(self, text):
        self.until(lambda _: self.find(text).is_enabled())
        self.find(text).click()

    def propose(self, arguments):
        field = self.browser.find_element(By.ID, "args")
        field.clear()
        field.send_keys(arguments)
        self.press("Propose")


@pytest.fixture
def page(browser, sandbox):
    browser.get(sandbox.console_url)
    page = Page(browser)
    page.find("Reachable")
    yield page
    browser.get("about:blank")


def report(http, api_key, action, state, **detail):
    body = {"tool_call_id": action.tool_call_id, "state": state, "detail": detail}
    http.post(f"/v1/loom/runs/{action.run_id}/outcome", headers=api_key, json=body).raise_for_status()


def test_a_signature_is_proposed_and_its_pdf_arrives(page, sandbox, http, api_key):
    page.press("Propose")
    page.find("Waiting")
    [action] = sandbox.patchwork.actions
    assert (action.patch_ref, action.args["document_id"]) == ("collect_signature@1", "visitor-agreement")
    report(http, api_key, action, "occurred", record_id="r1")
    page.find("Occurred")
    (sandbox.delivered / "r1.pdf").write_bytes(b"%PDF-signed")
    assert http.get(page.find("Open the PDF").get_attribute("href")).content == b"%PDF-signed"


def test_a_scan_loads_paper_and_can_be_withdrawn(page, sandbox):
    page.press("Scan a document")
    page.propose('{"sides": "one"}')
    page.find("3 in the feeder")
    page.press("Withdraw")
    page.find("Withdrawn")
    [action] = sandbox.patchwork.actions
    assert (action.patch_ref, action.args, action.withdrawn) == ("scan_document@1", {"sides": "one"}, True)


def test_bad_arguments_are_explained(page, sandbox):
    for arguments, explanation in (("{oops", "not JSON"), ("[]", "JSON object")):
        page.propose(arguments)
        page.until(lambda browser, words=explanation: words in browser.find_element(By.ID, "args-problem").text)
    assert sandbox.patchwork.actions == []


def test_troubles_are_caused_and_mended(page):
    for cause, shown, mend, mended in (
        ("Cause a jam", "Jammed", "Clear the jam", "No paper"),
        ("Open the cover", "Cover open", "Close the cover", "No paper"),
        ("Unplug", "Unplugged", "Plug in", "No paper"),
        ("Load 3 sheets", "3 in the feeder", "Remove paper", "No paper"),
        ("Put one on glass", "1 on the glass", "Remove paper", "No paper"),
        ("Start an outage", "Unreachable", "End the outage", "Reachable"),
    ):
        page.press(cause)
        page.find(shown)
        page.press(mend)
        page.find(mended)


def test_markup_stays_text(page, sandbox, http, api_key):
    report(http, api_key, sandbox.patchwork.propose(MARKUP, {"instructions": MARKUP}), "failed", reason=MARKUP)
    page.find("Failed")
    actions = page.browser.find_element(By.ID, "actions")
    assert actions.text.count(MARKUP) == 3
    assert actions.find_elements(By.CSS_SELECTOR, "img, b") == []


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
    assert http.post("/console/controls/start-outage", headers=headers).status_code == 403
    assert not sandbox.patchwork.outage


def test_outcomes_are_not_shown_under_another_host_name(http):
    assert http.get("/console/state", headers={"Host": "other.example"}).status_code == 403
