"""What `verify` found, and how to say it."""

from dataclasses import dataclass
from typing import Literal

from kiosk.outcomes import quoted
from kiosk.signing.model import Evidence

Trust = Literal["this_station", "trusted", "unknown"]
Since = Literal["nothing", "signatures", "form_values", "changed"]

_TRUST: dict[Trust, str] = {
    "this_station": "this station's",
    "trusted": "trusted",
    "unknown": "unknown; if you trust it, add its certificate to signing.trusted_files",
}
_SINCE: dict[Since, str] = {
    "nothing": "nothing has changed",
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
    since: Since
    evidence: Evidence | None

    def facts(self) -> list[tuple[str, str | None]]:
        facts = [("Signed by", _shown(self.signer)), ("Signed at", self.signed_at), ("Timestamp", self.timestamped_at)]
        if evidence := self.evidence:
            stated = {
                "Document": evidence.document_id,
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
            facts += [(label, _shown(text)) for label, text in stated.items()]
        return [
            *facts,
            ("Sealed by", _shown(self.sealed_by)),
            ("Certificate", self.certificate_sha256),
            ("Seal", _TRUST[self.trust]),
            ("Since then", _SINCE[self.since]),
        ]


@dataclass(frozen=True)
class Verdict:
    ok: bool
    summary: str
    signatures: tuple[Finding, ...] = ()

    def describe(self) -> str:
        lines = []
        for number, finding in enumerate(self.signatures, 1):
            lines.append(f"Signature {number} of {len(self.signatures)}, in the field {quoted(finding.field)}")
            lines += [f"  {label:<17} {text}" for label, text in finding.facts() if text]
            lines.append("")
        return "\n".join([*lines, self.summary])


def _shown(text: str | None) -> str | None:
    return quoted(text, 2000) if text else None
