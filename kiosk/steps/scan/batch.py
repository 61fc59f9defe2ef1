"""The sheets of one scan. It joins their storage, their processing and their arrangement."""

import asyncio
from functools import partial
from pathlib import Path

from kiosk.observable import Observable
from kiosk.pages.model import Page
from kiosk.scanner.model import thumbnail_file
from kiosk.steps.scan.arrangement import Arrangement, PageId, Pause
from kiosk.steps.scan.contents import Contents, Split, contents_of
from kiosk.steps.scan.repeats import repeated_pages
from kiosk.steps.scan.scheduler import PageScheduler
from kiosk.steps.scan.states import Insertion
from kiosk.steps.scan.storage import BatchStorage, Role, SheetNote, StoredBatch, first_page_id
from kiosk.waiting import uninterrupted


class Batch(Observable):
    def __init__(self, folder: Path, scheduler: PageScheduler, keep_blanks: bool = False, split: Split = None) -> None:
        super().__init__()
        self.storage, self.scheduler = BatchStorage(folder), scheduler
        self.sheets: list[SheetNote] = []
        self.arrangement = Arrangement()
        self._pages: dict[int, tuple[Page, ...]] = {}
        self._keep_blanks, self._split = keep_blanks, split

    async def load(self) -> bool:
        """Take up what an earlier run left. False if paper has never moved for this batch."""
        if (stored := await asyncio.to_thread(self.storage.read)) is None:
            return False
        self.restore(stored)
        for sheet in self.sheets:
            self._schedule(sheet)
        return True

    def restore(self, stored: StoredBatch) -> None:
        """Like `load`, but it processes nothing."""
        self.arrangement, self.sheets, self._pages = stored.arrangement, stored.sheets, stored.pages
        for side in self.sides():
            self.arrangement = self.arrangement.adding(self.page_ids(side))

    async def add(self, sheet: SheetNote) -> None:
        await asyncio.to_thread(self.storage.add, sheet)
        self.sheets.append(sheet)
        for side in sheet.sides:
            self.arrangement = self.arrangement.adding(self.page_ids(side))
        self._schedule(sheet)
        self.changed()

    async def arrange(self, arrangement: Arrangement) -> None:
        self.arrangement = arrangement
        await self.save_arrangement()

    async def save_arrangement(self) -> None:
        await uninterrupted(asyncio.to_thread(self.storage.save, self.arrangement))

    async def pause_at(self, pause: Pause | None) -> None:
        if pause != self.arrangement.paused_at:
            await self.arrange(self.arrangement.changing(paused_at=pause))

    async def note_interruption(self) -> None:
        counts = self.arrangement.interrupted_after | {len(self.sheets)}
        await self.arrange(self.arrangement.changing(interrupted_after=counts))

    async def repeats(self) -> dict[PageId, PageId]:
        if not (interruptions := self.arrangement.interrupted_after):
            return {}
        return await asyncio.to_thread(repeated_pages, self._pages_by_sheet(), interruptions)

    async def next_sheet(self) -> None:
        count = len(self.sheets)
        await self.until(lambda: len(self.sheets) > count)

    async def pair_up(self) -> None:
        """Interleave the finished fronts and backs that were fed in two passes."""
        fronts, backs = ([self.page_ids(side) for side in self.unpaired(role)] for role in ("front", "back"))
        if fronts or backs:
            await self.arrange(self.arrangement.pairing(fronts, backs, self.side_count))

    async def insert(self, insertion: Insertion) -> None:
        """Move the finished new pages to their place. A page is never replaced by a blank."""
        new_sides = self.sides(insertion.first_side)
        new = [page for side in new_sides for page in self.page_ids(side)]
        arrangement = self.arrangement.placing(new, after=insertion.page)
        if insertion.replaces and (old := self._replaced_by(self.sheet_of(new[0]), insertion.page)):
            arrangement = arrangement.replacing(old, by=new[0])
        await self.arrange(arrangement)

    def contents(self) -> Contents:
        return contents_of(self._pages_by_sheet(), self.arrangement, self._keep_blanks, self._split)

    def page_count(self) -> int:
        """A side that is not finished yet counts as one."""
        return len(self.contents().included) + self.side_count - len(self._pages)

    @property
    def side_count(self) -> int:
        """Sides are numbered from 1, without gaps."""
        return self.sheets[-1].sides[-1] if self.sheets else 0

    @property
    def sheet_count(self) -> int:
        return sum(sheet.role != "back" for sheet in self.sheets)

    def sides(self, first: int = 1) -> range:
        return range(first, self.side_count + 1)

    def unpaired(self, role: Role) -> list[int]:
        sides = (sheet.sides[0] for sheet in self.sheets if sheet.role == role)
        return [side for side in sides if side > self.arrangement.paired_up_to]

    def page_ids(self, side: int) -> list[PageId]:
        return [page.folder.name for page in self._pages.get(side, ())] or [first_page_id(side)]

    def sheet_of(self, page: PageId) -> SheetNote:
        return next(sheet for sheet in self.sheets if any(page in self.page_ids(side) for side in sheet.sides))

    def rough_thumbnail(self, side: int) -> Path:
        return thumbnail_file(self.storage.folder, side)

    def _pages_by_sheet(self) -> list[list[Page]]:
        return [[page for side in sheet.sides for page in self._pages.get(side, ())] for sheet in self.sheets]

    def _replaced_by(self, again: SheetNote, page: PageId) -> list[PageId]:
        """All of the old sheet if as much came again, in whichever order: both its sides, or each item on the glass."""
        old, new = (
            [each for side in sheet.sides for each in self._pages[side]] for sheet in (self.sheet_of(page), again)
        )
        old_written, new_written = (sum(not each.blank for each in pages) for pages in (old, new))
        if not new_written:
            return []
        if (len(old), old_written) != (len(new), new_written):
            return [page]
        restored = {each for each, kept in self.arrangement.kept.items() if kept}
        others = (each for each in old if not (each.blank and each.folder.name in restored))
        return list(dict.fromkeys([page, *(each.folder.name for each in others)]))

    def _schedule(self, sheet: SheetNote) -> None:
        for side in sheet.sides:
            if side not in self._pages:
                scan, folder = self.storage.scan(sheet, side), self.storage.side_folder(side)
                self.scheduler.submit(scan, folder, partial(self._take_pages, side))

    def _take_pages(self, side: int, pages: tuple[Page, ...]) -> None:
        self._pages[side] = pages
        self.arrangement = self.arrangement.adding(self.page_ids(side))
