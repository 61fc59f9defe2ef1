"""Habits of real drivers that neither of SANE's own test devices has, on python-sane's real option handling."""

from pathlib import Path

import _sane
import pytest
import sane

from kiosk.outcomes import StepFailed
from kiosk.scanner.frames import MAX_PIXELS
from kiosk.scanner.model import Device, Job
from kiosk.scanner.options import Options

INACTIVE, SETTABLE = 32, 5


class Driver:
    """Options as `name: [value, constraint]`. Numbers are clamped, and the area cannot pass the page's height."""

    def __init__(self, **options):
        self.options = {name.replace("_", "-"): list(entry) for name, entry in options.items()}

    def value(self, name):
        return self.options[name][0]

    def get_options(self):
        kinds = {bool: _sane.TYPE_BOOL, int: _sane.TYPE_INT, float: _sane.TYPE_FIXED, str: _sane.TYPE_STRING}
        if "page-height" in self.options:
            self.options["br-y"][1] = (0.0, self.value("page-height"), 0.0)
        return [
            (index, name, "", "", kinds[type(value)], _sane.UNIT_MM, 4, self._capabilities(name), constraint)
            for index, (name, (value, constraint)) in enumerate(self.options.items())
        ]

    def _capabilities(self, name):
        inactive = name in ("adf-mode", "duplex", "df-action") and self.value("source") == "Flatbed"
        return SETTABLE | INACTIVE * inactive

    def get_option(self, index):
        return list(self.options.values())[index][0]

    def set_option(self, index, value):
        entry = list(self.options.values())[index]
        if isinstance(entry[1], list) and (len(entry[1]) == 1 or value not in entry[1]):
            raise _sane.error("Invalid argument")
        entry[0] = type(entry[0])(min(max(value, entry[1][0]), entry[1][1]) if isinstance(entry[1], tuple) else value)
        return _sane.INFO_RELOAD_OPTIONS


@pytest.fixture
def set_up(monkeypatch):
    def set_up(driver, kind="scanner", **job):
        driver.options.setdefault("resolution", [75, (50, 600, 1)])
        monkeypatch.setattr(_sane, "_open", lambda name: driver)
        options = Options(sane.open("any"), Device("any", "", "", kind))
        abilities = options.abilities(job.get("options", {}))
        job = Job(Path(), 1, 10, **{"glass": False, "duplex": True} | job)
        options.apply(job, job.duplex and abilities.duplex)
        return options, abilities

    return set_up


def test_a_feeder_that_starts_at_letter_scans_the_whole_sheet_and_detects_double_feeds(set_up):
    driver = Driver(
        source=("ADF Front", ["ADF Front", "ADF Back", "ADF Duplex"]),
        page_height=(279.4, (0.0, 5588.0, 0.0)),
        tl_y=(5.0, (0.0, 279.4, 0.0)),
        br_y=(279.4, None),
        df_action=("Default", ["Default", "Continue", "Stop"]),
        df_thickness=(False, None),
    )
    options, abilities = set_up(driver)
    assert (driver.value("tl-y"), driver.value("br-y")) == (0, 864)
    assert (driver.value("df-action"), driver.value("df-thickness")) == ("Stop", True)
    assert options.is_duplex(abilities)
    assert abilities.detects_double_feeds and not abilities.glass


@pytest.mark.parametrize("name", ["ald", "adf_crp", "AutoDocumentSize"])
def test_automatic_length_takes_the_longest_sheet_that_fits_in_memory(set_up, name):
    area = {"br_x": (100.0, (0.0, 216.0, 0.0)), "br_y": (297.0, (0.0, 3000.0, 0.0))}
    driver = Driver(source=("ADF", ["Flatbed", "ADF"]), **area, **{name: (False, None)})
    set_up(driver)
    assert driver.value("br-y") == 3000
    options, _ = set_up(driver, resolution=600)
    assert 0.98 * MAX_PIXELS < options.most_lines() * 216 / 25.4 * 600 < MAX_PIXELS
    set_up(driver, glass=True)
    assert not driver.value(name.replace("_", "-"))


@pytest.mark.parametrize("name", ["MultifeedDetection", "dfeed", "double_feed", "df_thickness"])
def test_double_feeds_are_detected_unless_the_settings_say_not_to(set_up, name):
    driver = Driver(source=("ADF", ["ADF"]), SkipBlankPage=(True, None), **{name: (False, None)})
    assert set_up(driver)[1].detects_double_feeds and not driver.value("SkipBlankPage")
    assert not set_up(driver, options={name: False})[1].detects_double_feeds


def test_an_action_without_a_sensor_detects_no_double_feed(set_up):
    driver = Driver(source=("ADF", ["ADF"]), df_action=("Default", ["Default", "Stop"]), df_length=(False, None))
    assert not set_up(driver)[1].detects_double_feeds
    assert set_up(driver, options={"df-length": True})[1].detects_double_feeds


@pytest.mark.parametrize("switch", [{"adf_mode": ("Simplex", ["Simplex", "Duplex"])}, {"duplex": (False, None)}])
@pytest.mark.parametrize("duplex", [True, False])
def test_duplex_as_an_option_that_wakes_with_the_feeder(set_up, switch, duplex):
    options, abilities = set_up(Driver(source=("Flatbed", ["Flatbed", "ADF"]), **switch), duplex=duplex)
    assert abilities.duplex
    assert options.is_duplex(abilities) is duplex


def test_options_with_one_value_and_other_names(set_up):
    driver = Driver(doc_source=("ADF", ["ADF"]), mode=("Gray", ["Gray"]), resolution=(200.0, [100.0, 200.0]))
    options, abilities = set_up(driver)
    assert (abilities.feeder, abilities.duplex, options.dpi()) == (True, False, 200)


@pytest.mark.parametrize(("kind", "feeder"), [("flatbed scanner", False), ("sheetfed scanner", True)])
def test_without_a_source_the_kind_of_device_decides(set_up, kind, feeder):
    options, abilities = set_up(Driver(), kind)
    assert (abilities.feeder, options.is_glass(abilities)) == (feeder, not feeder)


def test_settings_outrank_each_choice_and_the_sheet_is_counted_by_the_result(set_up):
    driver = Driver(source=("ADF", ["ADF", "ADF Duplex"]), br_y=(100.0, (0.0, 356.0, 0.0)))
    options, abilities = set_up(driver, options={"Source": "adf", "br_y": 297, "resolution": 200})
    assert (options.is_duplex(abilities), driver.value("br-y"), options.dpi()) == (False, 297, 200)


@pytest.mark.parametrize(
    "override", [{"brightness": 3}, {"resolution": 9999}, {"source": "Tray 2"}, {"resolution": "x"}]
)
def test_a_setting_that_the_device_does_not_take_is_named(set_up, override):
    with pytest.raises(StepFailed, match=next(iter(override))):
        set_up(Driver(source=("ADF", ["ADF", "ADF Duplex"])), options=override)


@pytest.mark.parametrize(
    ("before", "typed", "meant"),
    [
        (0, "10", 10),
        (0, " -5", -5),
        (1.0, "2.2", 2.2),
        (False, "Yes", True),
        (True, "no", False),
        (True, "false", False),
    ],
)
def test_a_value_in_quotes_is_read_as_scanimage_prints_it(set_up, before, typed, meant):
    driver = Driver(source=("ADF", ["ADF"]), level=(before, None))
    set_up(driver, options={"level": typed})
    assert driver.value("level") == meant
