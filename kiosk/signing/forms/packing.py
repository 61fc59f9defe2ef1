"""Brings a form from a worker to the station. Unpickling thousands of fields at once would stall the screen."""

import asyncio
import pickle
from dataclasses import dataclass, replace

from kiosk.signing.forms.model import Field, Form

_FIELDS_AT_ONCE = 100


@dataclass(frozen=True)
class PackedForm:
    without_fields: Form
    batches: tuple[bytes, ...]


def pack(form: Form) -> PackedForm:
    starts = range(0, len(form.fields), _FIELDS_AT_ONCE)
    batches = tuple(pickle.dumps(form.fields[start : start + _FIELDS_AT_ONCE]) for start in starts)
    return PackedForm(replace(form, fields=()), batches)


async def unpack(packed: PackedForm) -> Form:
    """Not in a thread, because `pickle.loads` holds the interpreter's lock."""
    fields: list[Field] = []
    for batch in packed.batches:
        fields += pickle.loads(batch)
        await asyncio.sleep(0)
    return replace(packed.without_fields, fields=tuple(fields))
