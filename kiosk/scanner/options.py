"""Sets an open device up for a job. SANE accepts unknown options and clamps numbers, so each value is read back."""

import contextlib
import math
import re
from collections.abc import Callable, Mapping
from typing import Any

import _sane

from kiosk.outcomes import Code, StepFailed
from kiosk.scanner import quirks
from kiosk.scanner.frames import MAX_PIXELS
from kiosk.scanner.model import Abilities, Device, Job, OptionValue, ScanFault

MM_PER_INCH = 25.4
_SWITCH_WORDS = {"yes": True, "true": True, "no": False, "false": False}
_NUMBER = re.compile(r"\s*[-+]?\d{1,9}(\.\d+)?\s*")


class Options:
    def __init__(self, handle: Any, device: Device) -> None:
        self._handle, self._device = handle, device

    def abilities(self, overrides: Mapping[str, OptionValue]) -> Abilities:
        if offered := self._sources():
            glass, feeder = "glass" in offered, "feeder" in offered or "duplex" in offered
        else:
            feeder = "sheetfed" in self._device.kind.lower().replace("-", "")
            glass = not feeder
        if source := offered.get("feeder") or offered.get("duplex"):
            self._choose_source(source)  # the feeder's options are active only while it is the source
        duplex = feeder and ("duplex" in offered or self._duplex_option(True) is not None)
        return Abilities(self._device, glass, feeder, duplex, feeder and self._detects_double_feeds(overrides))

    def apply(self, job: Job, duplex: bool) -> None:
        """In the order that drivers need: each choice changes what the later ones offer."""
        offered = self._sources()
        order: tuple[quirks.SourceKind, ...] = ("duplex", "feeder") if duplex else ("feeder", "duplex")
        if source := offered.get("glass") if job.glass else next((offered[k] for k in order if k in offered), None):
            self._choose_source(source)
        if not job.glass and (switch := self._duplex_option(duplex)):
            self._require(*switch)
        if (name := self._first(quirks.MODE_OPTIONS)) and (mode := quirks.best_mode(self._choices(name))):
            self._require(name, mode)
        self._prefer("depth", 8)
        self._set_resolution(job.resolution)
        for name in quirks.AUTOMATIC_LENGTH:  # on the glass it would crop to one of several items
            self._prefer(name, not job.glass)
        if not job.glass:
            self._guard_the_feeder()
        self._override(job.options, self._prefer)  # a source or a page size has to come before the area
        self._set_whole_area()
        self._override(job.options, self._require)

    def is_duplex(self, abilities: Abilities) -> bool:
        """What the device will do now, whatever was asked for."""
        source = self._source_kind()
        switch = self._duplex_option(True)
        switched_on = switch is not None and self._get(switch[0]) == switch[1]
        return source == "duplex" or (switched_on and not self.is_glass(abilities))

    def is_glass(self, abilities: Abilities) -> bool:
        return source == "glass" if (source := self._source_kind()) else not abilities.feeder

    def dpi(self) -> float:
        values = {self._get(name) for name in quirks.RESOLUTION_OPTIONS[2:] if self._active(name)}
        name = self._first(quirks.RESOLUTION_OPTIONS)
        if name is None or len(values) > 1:
            raise _bad_options("The scanner's resolution is unknown or uneven")
        return float(self._get(name))

    def paper_loaded(self) -> bool | None:
        """None without a paper sensor."""
        return bool(self._get(name)) if (name := self._first(quirks.PAPER_SENSORS)) else None

    def most_lines(self) -> float | None:
        """The length of the scan area, where the device says."""
        if not self._active("br-y"):
            return None
        length = float(self._get("br-y") - (self._get("tl-y") if self._active("tl-y") else 0))
        return length / MM_PER_INCH * self.dpi() if self._option("br-y").unit == _sane.UNIT_MM else length

    def _guard_the_feeder(self) -> None:
        self._prefer(*quirks.DOUBLE_FEED_ACTION)  # first, as it activates the sensors' options
        for name in quirks.DOUBLE_FEED_SENSORS:
            self._prefer(name, True)
        for name in quirks.BLANK_SKIPPING:
            self._prefer(name, 0)

    def _detects_double_feeds(self, overrides: Mapping[str, OptionValue]) -> bool:
        """Sets the feeder up as a job would, since one option can deactivate another."""
        for name in quirks.AUTOMATIC_LENGTH:
            self._prefer(name, True)
        self._guard_the_feeder()
        action, stop = quirks.DOUBLE_FEED_ACTION
        sensors = (*quirks.DOUBLE_FEED_SENSORS, quirks.DOUBLE_FEED_BY_LENGTH)
        concerned = {_key(name) for name in (action, *sensors, *quirks.AUTOMATIC_LENGTH)}
        self._override({name: value for name, value in overrides.items() if _key(name) in concerned}, self._prefer)
        return any(map(self._switched_on, sensors)) and (not self._active(action) or self._get(action) == stop)

    def _switched_on(self, name: str) -> bool:
        """An option that cannot be set is a sensor's reading, whatever its name."""
        return self._active(name) and self._option(name).is_settable() and self._get(name) == 1

    def _source_kind(self) -> quirks.SourceKind | None:
        name = self._first(quirks.SOURCE_OPTIONS)
        return next(iter(quirks.sources([str(self._get(name))])), None) if name else None

    def _sources(self) -> dict[quirks.SourceKind, str]:
        name = self._first(quirks.SOURCE_OPTIONS)
        return quirks.sources(self._choices(name)) if name else {}

    def _choose_source(self, source: str) -> None:
        self._require(self._first(quirks.SOURCE_OPTIONS) or "source", source)

    def _duplex_option(self, duplex: bool) -> tuple[str, OptionValue] | None:
        for name in filter(self._active, quirks.DUPLEX_OPTIONS):
            if self._option(name).type == _sane.TYPE_BOOL:
                return name, duplex
            choices = self._choices(name)
            if quirks.duplex_value(choices, True) and (value := quirks.duplex_value(choices, duplex)):
                return name, value
        return None

    def _set_resolution(self, wanted: float) -> None:
        for name in filter(self._active, quirks.RESOLUTION_OPTIONS):
            if isinstance(offered := self._option(name).constraint, list) and offered:
                wanted = quirks.best_resolution([float(dpi) for dpi in offered], wanted)
            self._prefer(name, wanted)
            wanted = float(self._get(name))

    def _set_whole_area(self) -> None:
        longest = math.inf if any(map(self._switched_on, quirks.AUTOMATIC_LENGTH)) else quirks.LONGEST_FIXED_MM
        for name in ("page-width", "tl-x", "br-x"):
            self._set_to_limit(name, math.inf)
        if self._active("br-x") and self._option("br-x").unit == _sane.UNIT_MM and (width := self._get("br-x")):
            longest = min(longest, 0.99 * MAX_PIXELS * (MM_PER_INCH / self.dpi()) ** 2 / width)
        for name in ("page-height", "tl-y", "br-y"):
            self._set_to_limit(name, longest)

    def _set_to_limit(self, name: str, most_mm: float) -> None:
        if self._active(name) and (limits := self._option(name).constraint):
            least, most = limits[:2] if isinstance(limits, tuple) else (min(limits), max(limits))
            if self._option(name).unit == _sane.UNIT_MM:
                most = min(most, most_mm)
            self._prefer(name, least if name.startswith("tl") else most)

    def _override(self, overrides: Mapping[str, OptionValue], put: Callable[[str, OptionValue], None]) -> None:
        for name, value in overrides.items():
            if not self._option(name):
                raise _bad_options(f"The scanner has no option '{name}'")
            if self._active(name):  # a feeder's options are inactive while the glass is in use
                put(name, self._in_its_type(name, value))

    def _in_its_type(self, name: str, value: OptionValue) -> OptionValue:
        """Admins copy values from scanimage, which prints a switch as yes or no, and often put numbers in quotes."""
        kind, word = self._option(name).type, str(value).casefold()
        if kind == _sane.TYPE_STRING:
            return {choice.casefold(): choice for choice in self._choices(name)}.get(word, value)
        if kind == _sane.TYPE_BOOL and word in _SWITCH_WORDS:
            return _SWITCH_WORDS[word]
        return float(value) if isinstance(value, str) and _NUMBER.fullmatch(value) else value

    def _prefer(self, name: str, value: OptionValue) -> None:
        with contextlib.suppress(StepFailed):
            self._require(name, value)

    def _require(self, name: str, value: OptionValue) -> None:
        # An option with one allowed value can refuse even that value, so ask first.
        if self._active(name) and not self._holds(name, value, 0):
            try:
                cast = {_sane.TYPE_FIXED: float, _sane.TYPE_STRING: str}.get(self._option(name).type, int)
                setattr(self._handle, self._option(name).py_name, cast(value))
            except (AttributeError, ValueError):
                pass
            except _sane.error as error:
                if str(error) != "Invalid argument" and "not supported" not in str(error):
                    raise
        if not (self._active(name) and self._holds(name, value, 0.5)):
            raise _bad_options(f"The scanner does not take {name} = {value}")

    def _holds(self, name: str, value: OptionValue, rounding: float) -> bool:
        held = self._get(name)
        if isinstance(held, float) and not isinstance(value, str):
            return math.isclose(held, value, abs_tol=rounding)
        return bool(held == value)

    def _option(self, name: str) -> Any:
        wanted = _key(name)
        return next((option for key, option in self._handle.opt.items() if key.lower() == wanted), None)

    def _active(self, name: str) -> bool:
        option = self._option(name)
        return bool(option and option.is_active() and option.type != _sane.TYPE_BUTTON)

    def _first(self, names: tuple[str, ...]) -> str | None:
        return next(filter(self._active, names), None)

    def _choices(self, name: str) -> list[str]:
        offered = self._option(name).constraint
        return [choice for choice in offered if isinstance(choice, str)] if isinstance(offered, list) else []

    def _get(self, name: str) -> Any:
        return self._handle.dev.get_option(self._option(name).index)


def _key(name: str) -> str:
    return name.replace("-", "_").lower()


def _bad_options(cause: str) -> ScanFault:
    return ScanFault(Code.SCANNER_ERROR, cause, "check scanner.options", "an admin")
