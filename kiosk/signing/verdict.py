"""What `verify` found, and how to say it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from kiosk.outcomes import quoted
from kiosk.signing.model import Evidence

Trust = Literal["this_station", "trusted", "unknown"]
ChangesAfterSigning = Literal["nothing", "validation_data", "signatures", "form_values", "changed"]
Fact = tuple[str, str | None]

_TRUST: dict[Trust, str] = {
    "this_station": "this station's",
    "trusted": "trusted",
    "unknown": "unknown; if you trust it, add its certificate to signing.trusted_files",
}
_CHANGES: dict[ChangesAfterSigning, str] = {
    "nothing": "nothing has changed",
    "validation_data": "only timestamps or validation data were added",
    "signatures": "only further signatures were added",
    "form_values": "form fields were filled in or changed, as this signature permits",
    "changed": "THE FILE HAS CHANGED",
}


@dataclass(frozen=True)
class Finding:
    """One signature. Its names, time and evidence are claims, as good as the seal is trusted."""

    field: str
    signer: str | None
    signed_at: str | None
    timestamped_at: str | None
    sealed_by: str
    certificate_sha256: str
    trust: Trust
    since: ChangesAfterSigning
    evidence: Evidence | None
    fields_changed: tuple[str, ...] = ()
    """Between the signature before and this one, going by the file and not by the evidence."""


@dataclass(frozen=True)
class Verdict:
    ok: bool
    summary: str
    signatures: tuple[Finding, ...] = ()

    def describe(self) -> str:
        """The seals of one sitting are told as one signature."""
        groups = groupby(self.signatures, lambda each: (each.evidence or each, each.certificate_sha256))
        sittings = [list(seals) for _, seals in groups]
        lines = []
        for number, seals in enumerate(sittings, 1):
            where = f"field{'s' * (len(seals) > 1)} {_listed(seal.field for seal in seals)}"
            lines.append(f"Signature {number} of {len(sittings)}, in the {where}")
            lines += [f"  {label:<17} {text}" for label, text in _facts(seals) if text]
            lines.append("")
        return "\n".join([*lines, self.summary])


UNCHECKABLE = Verdict(False, "Not valid: the file is so damaged or complex that checking it failed.")


def _facts(seals: Sequence[Finding]) -> list[Fact]:
    last, evidence = seals[-1], seals[-1].evidence
    doubt = (
        ", by the station's own clock, which could not be checked"
        if evidence and evidence.time_checked is False
        else ""
    )
    stated = evidence.fields_filled if evidence else ()
    unstated = (name for seal in seals for name in seal.fields_changed if name not in stated)
    return [
        ("Signed by", _shown(last.signer)),
        ("Signed at", last.signed_at and last.signed_at + doubt),
        ("Timestamp", last.timestamped_at),
        *(_stated(evidence) if evidence else ()),
        ("Changed before it", _listed(unstated)),
        ("Sealed by", _shown(last.sealed_by)),
        ("Certificate", last.certificate_sha256),
        ("Seal", _TRUST[last.trust]),
        ("Since then", _CHANGES["changed" if any(seal.since == "changed" for seal in seals) else last.since]),
    ]


def _stated(evidence: Evidence) -> list[Fact]:
    places = (each for each in evidence.places_signed if isinstance(each, dict))
    texts = {
        "Asked of": evidence.signer_name if evidence.typed_name not in (None, evidence.signer_name) else None,
        "Checked by": evidence.checked_by,
        "Document": evidence.document_id,
        "From record": evidence.from_record,
        "Original SHA-256": evidence.original_sha256,
        "Method": evidence.method,
        "Consent": evidence.consent,
        "Language": evidence.language,
        "Shown at": evidence.shown_at,
        "Station's clock": evidence.station_clock_at,
        "Station": evidence.station,
        "Run": evidence.run_id,
        "Tool call": evidence.tool_call_id,
    }
    return [
        *(("Signed", _place(place.get("label"), place.get("page"))) for place in places),
        ("Initialled pages", ", ".join(str(page) for page in evidence.pages_initialled if isinstance(page, int))),
        ("Filled in", _listed(evidence.filled_by_signer)),
        ("Filled by agent", _listed(evidence.filled_by_agent)),
        ("Dated by station", _listed(evidence.dated_by_station)),
        ("Document shown", "no" if evidence.document_shown is False else None),
        ("Pages viewed", None if evidence.pages_viewed is None else str(evidence.pages_viewed)),
        *((label, _shown(text)) for label, text in texts.items()),
    ]


def _place(label: object, page: object) -> str:
    return f"{_shown(str(label)) if label else 'clear paper'} on page {page if isinstance(page, int) else '?'}"


def _listed(names: Iterable[object]) -> str:
    return ", ".join(quoted(str(name), 200) for name in names)


def _shown(text: str | None) -> str | None:
    return quoted(text, 2000) if text else None
