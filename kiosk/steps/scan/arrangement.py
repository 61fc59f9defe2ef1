"""The order of a batch's pages, and what the person changed. Each change gives a new value, so undo is a stack."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict

PageId = str  # the name of the page's folder
SidePages = Sequence[PageId]  # several items on the glass are several pages of one side
Pause = Literal["turn_over", "check", "review"]


class Arrangement(BaseModel):
    model_config = ConfigDict(frozen=True)

    order: tuple[PageId, ...] = ()
    turns: dict[PageId, int] = {}
    kept: dict[PageId, bool] = {}  # the person's choice, which outranks the station's
    splits: dict[PageId, bool] = {}  # likewise: whether a new document starts at this page
    replaced: frozenset[PageId] = frozenset()  # by scanning them again
    paired_up_to: int = 0  # fronts and backs fed apart have been interleaved up to this side
    turned_over: bool = False  # the stack's backs are being fed
    interrupted_after: frozenset[int] = frozenset()  # numbers of sheets
    paused_at: Pause | None = None  # where a restart carries on; None once the feeder runs
    confirmed: bool = False

    def changing(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    def adding(self, pages: SidePages) -> Self:
        """A side's first page goes at the end as soon as it is scanned, and its others follow it once known."""
        added = self if pages[0] in self.order else self.changing(order=(*self.order, pages[0]))
        others = [page for page in pages[1:] if page not in self.order]
        return added.placing(others, after=pages[0]) if others else added

    def placing(self, pages: Sequence[PageId], after: PageId) -> Self:
        moved = set(pages)
        order = [page for page in self.order if page not in moved]
        place = order.index(after) + 1
        return self.changing(order=(*order[:place], *pages, *order[place:]))

    def replacing(self, old: Sequence[PageId], by: PageId) -> Self:
        split = {by: self.splits[old[0]]} if old[0] in self.splits else {}
        kept = {page: keep for page, keep in self.kept.items() if page not in old}
        splits = {page: starts for page, starts in self.splits.items() if page not in old} | split
        return self.changing(replaced=self.replaced.union(old), kept=kept, splits=splits)

    def turning(self, page: PageId) -> Self:
        return self.changing(turns=self.turns | {page: (self.turns.get(page, 0) + 1) % 4})

    def keeping(self, page: PageId, keep: bool) -> Self:
        return self.changing(kept=self.kept | {page: keep})

    def splitting(self, page: PageId, starts_a_document: bool) -> Self:
        return self.changing(splits=self.splits | {page: starts_a_document})

    def moving(self, page: PageId, to_place_of: PageId) -> Self:
        order = list(self.order)
        place = order.index(to_place_of)
        order.remove(page)
        order.insert(place, page)
        return self.changing(order=tuple(order))

    def pairing(self, fronts: Sequence[SidePages], backs: Sequence[SidePages], last_side: int) -> Self:
        """A stack that was turned over gives the last sheet's back first. Items on the glass pair up by place."""
        sheets = reversed(list(zip_longest(reversed(fronts), backs, fillvalue=())))
        paired: list[PageId] = []
        for front, back in sheets:
            same_items = len(front) == len(back)
            paired += (
                [page for item in zip(front, back, strict=True) for page in item] if same_items else [*front, *back]
            )
        moved = set(paired)
        order = (*(page for page in self.order if page not in moved), *paired)
        return self.changing(order=order, paired_up_to=last_side, turned_over=False)
