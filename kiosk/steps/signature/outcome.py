"""What the agent is told about a signature."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from kiosk.api import EarlierRecord
from kiosk.outcomes import Json
from kiosk.signing import sitting as sittings
from kiosk.signing.forms.model import Value
from kiosk.signing.model import PreparedDocument, Sitting, Typed
from kiosk.signing.places.model import details
from kiosk.steps.signature.confirmed import Confirmed


def detail(document: PreparedDocument, confirmed: Confirmed, share_values: bool) -> Json:
    sitting, evidence = confirmed.sitting, confirmed.evidence
    places, marked = [document.by_id[each] for each in sitting.places], set(sitting.places)
    values = _values(document, sitting)
    empty = document.form.empty(values)
    facts: Json = {
        "signed_at": evidence.signed_at,
        "document_id": evidence.document_id,
        "method": evidence.method,
        "copy_requested": confirmed.copy_requested,
        "document_shown": evidence.document_shown,
        "places_signed": details(place for place in places if place.kind == "signature"),
        "places_open": details(place for place in document.open_places if place.id not in marked),
        "required_empty": [field.name for field in empty if field.required],
        "fields_empty": len(empty),
        "pages": len(document.shown.pages) or 1,
    }
    notes = {
        "places_initialled": details(place for place in places if place.kind == "initials"),
        "values_changed": list(confirmed.corrected),
        "from_record": evidence.from_record,
        "calculates_by_script": document.form.calculates,
        "pages_not_searched": document.pages_not_searched,
    }
    facts |= {key: note for key, note in notes.items() if note}
    if evidence.pages_viewed is not None:
        facts["pages_viewed"] = evidence.pages_viewed
    if evidence.time_checked is False:
        facts["time_checked"] = False
    if isinstance(sitting.signature, Typed) and evidence.signer_name:
        facts["name_matches"] = same_name(sitting.signature.name, evidence.signer_name)
    if share_values:
        facts["values"] = readable_values(document, sitting)
    return facts


def readable_values(document: PreparedDocument, sitting: Sitting) -> Json:
    """What the signed form holds, without passwords."""
    values = _values(document, sitting)
    held = ((field, values.get(field.name, field.value)) for field in document.form.fields if not field.password)
    return {field.name: value for field, value in held if value or field.name in values}


def separate_copy(own: Json, earlier: Sequence[EarlierRecord]) -> Json:
    """Names the run's signatures on the same document that are missing from this PDF. `own` is its `detail`."""
    signed = {each.id: each.detail for each in earlier if "signed_at" in each.detail}

    def descent(detail: Json) -> list[object]:
        """The records that it was made from, newest first, and then where the first of them came from."""
        parent = detail.get("from_record")
        if parent in signed:
            return [parent, *descent(signed[parent])]
        return [parent or ("source", detail["document_id"])]

    ancestors = descent(own)
    ids = [key for key, detail in signed.items() if key not in ancestors and descent(detail)[-1] == ancestors[-1]]
    if not ids:
        return {}
    note = (
        "This is a separate copy, without what was filled in and signed in the records of separate_from. "
        "To have all on one PDF, propose the step again with the last of those as from_record."
    )
    return {"separate_copy": True, "separate_from": ids, "note": note}


def same_name(one: str, other: str) -> bool:
    """Letter case, accents, punctuation, spacing and the order of the words do not count."""
    first, second = _words(one), _words(other)
    return sorted(first) == sorted(second) or "".join(first) == "".join(second)


def _words(name: str) -> list[str]:
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    return "".join(letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in bare).split()


def _values(document: PreparedDocument, sitting: Sitting) -> Mapping[str, Value]:
    return {**sitting.values, **sittings.dates(document, sitting.places, sitting.values, sitting.day)}
