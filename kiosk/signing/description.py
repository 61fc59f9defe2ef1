"""What an agent is told about a document."""

import json

from kiosk.outcomes import Json
from kiosk.signing.forms.model import Field
from kiosk.signing.model import PreparedDocument
from kiosk.signing.places.model import details

MAX_DETAIL_BYTES = 15_000
"""Leaves room within 16 kB for what the station adds to every outcome."""
_MOST_CHOICES = 60


def describe(document: PreparedDocument, skip_fields: int = 0) -> Json:
    """The `detail` of `describe_document`."""
    fields = [field for field in document.form.fields if not field.locked]
    notes = {
        "places_signed": details(place for place in document.places if place.signed),
        "calculates_by_script": document.form.calculates,
        "pages_not_searched": document.pages_not_searched,
    }
    detail = {
        "pages": len(document.shown.pages),
        "places": details(document.open_places),
        "fields": [_field(field, document) for field in fields[skip_fields:]],
        **{key: note for key, note in notes.items() if note},
    }
    if "fields_left_out" not in (cut := within_limit(detail)):
        return cut
    required = [field.name for field in fields if field.required and not field.filled]
    cut = within_limit(detail | {"required_empty": required, "next_skip_fields": len(fields)})
    # A field that is too long for any description is passed over, or the agent would ask for it for ever.
    return cut | {"next_skip_fields": skip_fields + max(len(cut["fields"]), 1)}


def within_limit(detail: Json, limit: int = MAX_DETAIL_BYTES) -> Json:
    """Cuts the longest lists and tables until `detail` fits. `KEY_left_out` counts what each has lost."""
    cut = dict(detail)
    while (excess := _size(cut) - limit) > 0:
        sizes = {key: _size(value) for key, value in cut.items() if value and isinstance(value, list | tuple | dict)}
        if not sizes:
            break
        key = max(sizes, key=sizes.__getitem__)
        whole = cut[key]
        # At most a quarter goes at a time, so that long lists share the loss.
        kept = len(whole) - max(int(len(whole) * min(excess / sizes[key], 0.25)), 1)
        cut[key] = dict(list(whole.items())[:kept]) if isinstance(whole, dict) else whole[:kept]
        cut[f"{key}_left_out"] = detail.get(f"{key}_left_out", 0) + len(detail[key]) - kept
    return cut


def _field(field: Field, document: PreparedDocument) -> Json:
    notes = {
        "context": field.context,
        "choices": [choice.label for choice in field.choices[:_MOST_CHOICES]],
        "choices_left_out": max(len(field.choices) - _MOST_CHOICES, 0),
        "multiple": field.multiple,
        "max_length": field.max_length,
        "example": field.format and field.format.example,
        "dated_on_signing": field.name in document.date_fields,
    }
    return {
        "name": field.name,
        "label": field.label,
        "type": field.type,
        "page": field.page + 1,
        "required": field.required,
        "filled": field.filled,
        **{key: note for key, note in notes.items() if note},
    }


def _size(value: object) -> int:
    return len(json.dumps(value))
