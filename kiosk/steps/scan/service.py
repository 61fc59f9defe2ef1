"""The scanner and the page processor, and what staff are told of them."""

import asyncio
import shutil
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path

from kiosk.api import Check, Code, Environment, Guide, Indicator, KioskError, Phrase, Service, StaffTest
from kiosk.pages.model import PageOptions
from kiosk.pages.ocr.languages import require_languages
from kiosk.pages.ocr.models import check_reader, models_folder
from kiosk.pages.processor import PageProcessor
from kiosk.scanner import diagnosis
from kiosk.scanner.model import ScanFault
from kiosk.scanner.scanner import Scanner
from kiosk.settings import Settings
from kiosk.steps.scan import trials
from kiosk.steps.scan.arguments import ScanArguments
from kiosk.steps.scan.batch import Batch
from kiosk.steps.scan.leftovers import LeftoverPaper
from kiosk.steps.scan.result import ResultWriter
from kiosk.steps.scan.scheduler import PageScheduler
from kiosk.steps.scan.settings import PagesSettings, ScannerSettings


class ScanService(Service):
    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        self.scanner_settings = self.settings.section(ScannerSettings)
        self._pages_settings, self._data_dir = self.settings.section(PagesSettings), self.settings.station.data_dir
        self.scanner, self.pages = Scanner(self.scanner_settings, self._data_dir / "scanner.json"), PageProcessor()
        self.scanner.follow(self.changed)
        self._scans_under_way = 0

    @classmethod
    def check_settings(cls, settings: Settings) -> None:
        pages = settings.section(PagesSettings)
        require_languages(pages.languages)
        models_folder(pages.models, settings.station.data_dir)

    async def run(self) -> None:
        await self.scanner.watch()

    async def close(self) -> None:
        self.pages.close()
        await self.scanner.close()

    def new_batch(self, folder: Path, args: ScanArguments) -> Batch:
        return Batch(folder, PageScheduler(self.pages, partial(self._page_options, args)), args.keep_blanks, args.split)

    def leftover_paper(self, scan: str) -> LeftoverPaper:
        return LeftoverPaper(self._data_dir / "paper-left", scan)

    @contextmanager
    def scanning(self) -> Iterator[None]:
        self._scans_under_way += 1
        try:
            yield
        finally:
            self._scans_under_way -= 1

    def checks(self) -> list[Check]:
        fix = "Plug it in and switch it on. With several, set scanner.device; `patchwork-kiosk setup` lists them."
        return [
            Check("scanner", self._check_scanner, fix),
            Check("ocr", self._check_ocr, "Or change pages.languages or pages.models."),
        ]

    def live_checks(self, guide: Guide) -> list[Check]:
        async def run(trial: trials.Trial) -> str:
            async with self._test_batch(Path(tempfile.mkdtemp(prefix="kiosk-scan-"))) as batch:
                return await trial(guide, self.scanner, batch)

        return [
            Check("scan", partial(run, trials.two_sheets), "Clean the rollers, and check scanner.face."),
            Check("jam", partial(run, trials.jam), "Try another driver, and have the agent give expected_pages."),
        ]

    def indicators(self) -> list[Indicator]:
        if self.scanner.found:
            return [Indicator(Phrase("Scanner ready"), True)]
        if self.scanner.fault:
            return [Indicator(Phrase("No scanner"), False)]
        return [Indicator(Phrase("Looking for the scanner…"), None)]

    def facts(self) -> list[str]:
        return [f"Scanner: {self.scanner.found.device.label if self.scanner.found else self.scanner.fault or '…'}"]

    def gauges(self) -> dict[str, tuple[str, float]]:
        return {"scanner_ready": ("1 if the scanner was there at the last look", bool(self.scanner.found))}

    def staff_tests(self) -> list[StaffTest]:
        return [StaffTest(Phrase("Test scan"), self._test_scan)]

    def _page_options(self, args: ScanArguments) -> PageOptions:
        """Asked for each side, so that models that were fetched meanwhile are used."""
        pages = self._pages_settings
        return PageOptions(pages.languages, models_folder(pages.models, self._data_dir), pages.storage, args.kind)

    async def _check_scanner(self) -> str:
        try:
            return diagnosis.describe(await self.scanner.abilities())
        except ScanFault as fault:
            hints = await asyncio.to_thread(diagnosis.missing_parts) if fault.code is Code.NO_SCANNER else []
            raise KioskError(" ".join([f"{fault.cause}.", *hints])) from None

    async def _check_ocr(self) -> str:
        require_languages(self._pages_settings.languages)
        return await check_reader(self._pages_settings.languages, self._pages_settings.models, self._data_dir)

    @asynccontextmanager
    async def _test_scan(self) -> AsyncIterator[Path]:
        """One sheet. It is no record, and is deleted after viewing."""
        if self._scans_under_way:
            raise KioskError("A scan is under way. Finish or cancel it first.")
        async with self._test_batch(self._data_dir / "test-scan") as batch:
            if self.scanner_settings.auto:  # the rest of a stack stays in the feeder
                await asyncio.to_thread(self.leftover_paper("test-scan").expect)
            await trials.one_sheet(self.scanner, batch)
            pdf, now = batch.storage.folder / "test.pdf", self.environment.clock.now()
            await ResultWriter(batch, ScanArguments.read({}), self.pages, self.settings, now).write_whole(pdf)
            yield pdf

    @asynccontextmanager
    async def _test_batch(self, folder: Path) -> AsyncIterator[Batch]:
        batch = self.new_batch(folder, ScanArguments.read({"keep_blanks": True}))
        await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)
        try:
            await asyncio.to_thread(batch.storage.create)
            yield batch
        finally:
            await batch.scheduler.close()
            await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)
