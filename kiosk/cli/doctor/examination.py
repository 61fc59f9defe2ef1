"""Runs the station's own checks and those of its steps, none of which it knows by name."""

import asyncio
import sys
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from datetime import datetime
from functools import partial
from pathlib import Path

from kiosk import settings, web
from kiosk.api import Check, Environment, Service
from kiosk.cli.common import mention_sudo, print_json
from kiosk.cli.doctor.checks import StationChecks
from kiosk.cli.doctor.findings import Finding, report, run_check, summary
from kiosk.cli.doctor.live import TerminalGuide, input_checks
from kiosk.cli.station_user import become_the_station
from kiosk.outcomes import SettingsError
from kiosk.patchwork.clock import Clock
from kiosk.station.catalogue import Catalogue

SECONDS = 60
_REPAIR = "Repair or remove its package, or leave it out of station.steps."


def examine(config: Path | None, as_json: bool, live: bool, report_file: Path | None) -> bool:
    mention_sudo(config)
    data_dir = _load(config, as_json).station.data_dir
    guide = TerminalGuide() if live else None
    if live and not report_file:
        report_file = Path(f"kiosk-report-{datetime.now().astimezone():%Y%m%d-%H%M%S}.json")
    findings = [Finding("settings", True, str(config or settings.default_file()))]
    # The station's user may reach neither the admin's folder nor the admin's display, so these two come first.
    with report_file.open("w", encoding="utf-8") if report_file else nullcontext() as file:
        try:
            if guide:
                asyncio.run(_run_trials(input_checks(guide), guide, findings))
            become_the_station(data_dir)
            asyncio.run(_run_checks(_load(config, as_json), guide, findings))
        except KeyboardInterrupt:
            findings.append(Finding("doctor", False, "It was stopped before the end.", "Run it again."))
        if file:
            file.write(report(findings))
    if guide:
        guide.say("")
    _print(findings, as_json)
    if report_file:
        print(f"The report is in {report_file}.", file=sys.stderr)
    return bool(summary(findings)["ok"])


def _load(config: Path | None, as_json: bool) -> settings.Settings:
    try:
        return settings.load(config)
    except SettingsError as error:
        _print([Finding("settings", False, str(error), "Fix the file, or run `patchwork-kiosk setup`.")], as_json)
        raise SettingsError("The other checks need valid settings.") from None


def _print(findings: list[Finding], as_json: bool) -> None:
    if as_json:
        print_json(summary(findings))
    else:
        print(*findings, sep="\n")


async def _run_trials(trials: Sequence[Check], guide: TerminalGuide, findings: list[Finding]) -> None:
    for trial in trials:
        findings.append(await run_check(trial, None))
        guide.say(str(findings[-1]))


async def _run_checks(loaded: settings.Settings, guide: TerminalGuide | None, findings: list[Finding]) -> None:
    async with web.new_client() as http:
        environment, catalogue = Environment(loaded, http, Clock()), Catalogue(loaded.station.steps)
        environment.service(StationChecks)
        catalogue.start_services(environment)
        try:
            checks = [check for service in environment.services for check in checks_of(service, service.checks)]
            found = list(await asyncio.gather(*(run_check(check, SECONDS) for check in checks)))
            found += [Finding(name, False, message, _REPAIR) for name, message in catalogue.broken.items()]
            findings += found
            if guide:
                for fault in (each for each in found if each.ok is False):  # a trial that needs that part will fail too
                    guide.say(str(fault))
                for service in environment.services:
                    await _run_trials(checks_of(service, partial(service.live_checks, guide)), guide, findings)
        finally:
            await environment.close()


def checks_of(service: Service, checks: Callable[[], Sequence[Check]]) -> Sequence[Check]:
    """A service that cannot list its checks gets one that fails."""
    try:
        return checks()
    except Exception as error:
        fault = error

    async def fail() -> str:
        raise fault

    return [Check(type(service).__name__, fail, _REPAIR)]
