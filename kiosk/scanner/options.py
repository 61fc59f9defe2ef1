"""Sets an open device up for a job. SANE accepts unknown options and clamps numbers, so each value is read back."""

import contextlib
import math
from collections.abc import Callable, Mapping
from typing import Any

import _sane

from kiosk.outcomes import Code, StepFailed
from kiosk.scanner import quirks
from kiosk.scanner.model import Abilities, Device, Job, OptionValue, fault


class Options:
    def __init__(self, handle: Any, device: Device) -> None:
        self._handle, self._device = handle, device

    def abilities(self) -> Abilities:
        offered = self._sources()
        if not offered:
            feeder = "sheetfed" in self._device.kind.lower().replace("-", "")
            return Abilities(self._device, not feeder, feeder, feeder and self._duplex_option(True) is not None)
        feeder = "feeder" in offered or "duplex" in offered
        duplex = "duplex" in offered
        if feeder and not duplex:  # such an option wakes only once the feeder is the source
            self._choose_source(offered["feeder"])
            duplex = self._duplex_option(True) is not None
        return Abilities(self._device, "glass" in offered, feeder, duplex)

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
        for name, value in ({} if job.glass else quirks.DOUBLE_FEED | quirks.KEEP_EVERY_SIDE).items():
            self._prefer(name, value)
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
            raise fault(Code.SCANNER_ERROR, "The scanner's resolution is unknown or uneven; ask an admin to set it")
        return float(self._get(name))

    def paper_loaded(self) -> bool | None:
        return bool(self._get("page-loaded")) if self._active("page-loaded") else None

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
        for name in (*quirks.PAPER_SIZE_OPTIONS, "tl-x", "tl-y", "br-x", "br-y"):
            if self._active(name) and (limits := self._option(name).constraint):
                least, most = limits[:2] if isinstance(limits, tuple) else (min(limits), max(limits))
                if self._option(name).unit == _sane.UNIT_MM:
                    most = min(most, quirks.LONGEST_SHEET_MM)
                self._prefer(name, least if name.startswith("tl") else most)

    def _override(self, overrides: Mapping[str, OptionValue], put: Callable[[str, OptionValue], None]) -> None:
        for name, value in overrides.items():
            if not self._option(name):
                cause = f"The scanner has no option '{name}'; ask an admin to mend scanner.options"
                raise fault(Code.SCANNER_ERROR, cause)
            if self._active(name):  # a feeder's options rest while the glass is in use
                choices = {choice.casefold(): choice for choice in self._choices(name)}
                put(name, choices.get(str(value).casefold(), value))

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
            cause = f"The scanner does not take {name} = {value}; ask an admin to check scanner.options"
            raise fault(Code.SCANNER_ERROR, cause)

    def _holds(self, name: str, value: OptionValue, rounding: float) -> bool:
        held = self._get(name)
        if isinstance(held, float) and not isinstance(value, str):
            return math.isclose(held, value, abs_tol=rounding)
        return bool(held == value)

    def _option(self, name: str) -> Any:
        wanted = name.replace("-", "_").lower()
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
