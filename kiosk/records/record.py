"""One action's history, and the names of its files."""

import uuid
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from kiosk.outcomes import Json, Outcome

PDF = "result.pdf"
MANIFEST = "manifest.json"
TEXT = "text.txt"
THUMBNAIL = "thumbnail.jpg"
ROW_COPY = "record.json"
LEFT_OUT = "left-out"
REMOVED = "removed"
Channel = Literal["folder", "url"]


@dataclass(frozen=True)
class Record:
    """The states, of which only `withdrawn` can go back:

    open -> captured -> decided     the result is on disk, then `occurred` is stored
    open -> decided                 `failed` is stored
    open -> withdrawn               the action stopped being pending

    A result with several files has a record for each, with `part` counting from 1. They follow the state and the
    report of the action's own record, whose `part` is 0, and are each delivered by themselves.
    """

    id: str
    folder: Path
    thread_id: str
    run_id: str
    tool_call_id: str
    patch_ref: str
    args: Any
    created_at: str
    subject: Json | None = None  # `person` and `document`, so that a listing need not load the step; None in version 1
    part: int = 0
    state: Literal["open", "captured", "decided", "withdrawn"] = "open"
    sha256: str | None = None
    pages: int | None = None
    result: Json | None = None
    outcome: Outcome | None = None
    report: Literal["waiting", "accepted", "refused"] | None = None
    report_error: str | None = None
    delivery: Literal["waiting", "done"] | None = None
    delivered_to: list[str] = field(default_factory=list)  # see `delivery_mark`
    delivery_error: str | None = None
    # These two are None until the clock has been checked.
    ended_at: str | None = None
    settled_at: str | None = None
    tidied: bool = False
    removed_erased: bool = False
    purged: bool = False

    @property
    def step(self) -> str:
        return self.patch_ref.partition("@")[0]

    @property
    def key(self) -> tuple[str, str]:
        return self.run_id, self.tool_call_id

    @property
    def answered(self) -> bool:
        return self.state in ("captured", "decided")

    @property
    def unreported(self) -> bool:
        return self.state == "captured" or self.report == "waiting"

    @property
    def pdf(self) -> Path:
        return self.folder / PDF

    @property
    def manifest(self) -> Path:
        return self.folder / MANIFEST

    @property
    def has_pdf(self) -> bool:
        return self.sha256 is not None and not self.purged

    @property
    def is_only_copy(self) -> bool:
        return self.has_pdf and not self.delivered_to

    @property
    def detail(self) -> Json:
        return self.outcome.detail if self.outcome else self.result or {}

    @property
    def summary(self) -> str:
        """`occurred`, the failure's code, or the state while there is no outcome."""
        if self.outcome is None:
            return self.state
        return self.outcome.state if self.outcome.state == "occurred" else str(self.detail.get("code", "failed"))

    def part_folder(self, part: int) -> Path:
        """Its name is the part's id, which is the same if a restart captures the result again."""
        return self.folder.with_name(str(uuid.uuid5(uuid.UUID(self.id), str(part))))

    def delivery_mark(self, channel: Channel) -> str:
        """What `delivered_to` holds once the channel has the manifest as it now reads."""
        return f"{channel}:refused" if self.report == "refused" else channel

    def as_json(self) -> Json:
        hidden = ("id", "subject", "result", "tidied", "removed_erased")
        facts = {name: value for name, value in vars(self).items() if name not in hidden}
        return (
            {"record_id": self.id, "step": self.step}
            | facts
            | {
                "folder": str(self.folder),
                "pdf": str(self.pdf) if self.has_pdf else None,
                "outcome": vars(self.outcome) if self.outcome else None,
            }
        )
