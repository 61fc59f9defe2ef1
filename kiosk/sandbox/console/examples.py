"""The ready proposals that the console offers."""

from dataclasses import dataclass, replace

from kiosk.outcomes import Json
from kiosk.sandbox.actions import Action
from kiosk.sandbox.documents import agreement, packet
from kiosk.sandbox.small_items import MEMBER_NUMBER

SIGN, SCAN, DESCRIBE = "collect_signature", "scan_document", "describe_document"
VISITOR = "Sample Visitor"


@dataclass(frozen=True)
class Example:
    title: str
    about: str
    step: str
    args: Json
    paper: str | None = None
    needs: str | None = None  # what has to happen before it can be proposed


EXAMPLES = {
    "sign": Example(
        "Sign",
        "A visitor reads and signs a document.",
        SIGN,
        {
            "document_id": agreement.DOCUMENT_ID,
            "signer_name": VISITOR,
            "anchor": agreement.SIGNATURE_LABEL,
            "instructions": "Please read and sign.",
        },
    ),
    "packet": Example(
        "Packet",
        "A patient fills in, initials and signs four pages.",
        SIGN,
        {
            "document_id": packet.DOCUMENT_ID,
            "signer_name": VISITOR,
            "places": ["patient_signature"],
            "fill": "required",
            "values": {"full_name": VISITOR, "member_number": MEMBER_NUMBER, "plan": "Standard"},
        },
    ),
    "countersign": Example(
        "Countersign",
        "A clinician signs the packet that the patient signed.",
        SIGN,
        {
            "document_id": packet.DOCUMENT_ID,
            "signer_name": "Clinician",
            "places": ["clinician_signature"],
            "fill": "none",
        },
        needs="Finish the Packet example first. Its record_id then appears here as from_record.",
    ),
    "describe": Example(
        "Describe", "The agent lists a document's fields and places.", DESCRIBE, {"document_id": packet.DOCUMENT_ID}
    ),
    "scan": Example(
        "Scan",
        "Sheets go through the feeder and become one PDF.",
        SCAN,
        {"document_id": "registration", "instructions": "Please scan your papers."},
        "letters",
    ),
    "card": Example(
        "Card",
        "A card lies on the glass. Turn it over here when asked.",
        SCAN,
        {"document_id": "card", "kind": "card", "source": "glass", "person_name": VISITOR, "expect_text": ["SPECIMEN"]},
        "insurance-card",
    ),
    "split": Example(
        "Split",
        "Separator sheets cut one stack into three PDFs.",
        SCAN,
        {"document_id": "post", "split": "separator"},
        "separated-stack",
    ),
}


def current_examples(actions: list[Action]) -> dict[str, Example]:
    """The examples, with the countersignature aimed at the packet that was signed last."""
    for action in reversed(actions):
        signs_packet = action.step == SIGN and action.argument("document_id") == packet.DOCUMENT_ID
        outcome = action.outcome
        if signs_packet and not action.argument("from_record") and outcome and outcome.state == "occurred":
            example = EXAMPLES["countersign"]
            args = example.args | {"from_record": outcome.detail.get("record_id")}
            return EXAMPLES | {"countersign": replace(example, args=args, needs=None)}
    return EXAMPLES
