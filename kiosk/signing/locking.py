"""Locks fields under a seal: read-only for PDF readers, and named in the seal so that validators notice a change."""

from collections.abc import Collection

from pikepdf import FormFieldFlag, Object
from pyhanko.pdf_utils import generic
from pyhanko.sign.fields import FieldMDPAction, FieldMDPSpec

from kiosk.signing.incremental import Update
from kiosk.signing.pdf_objects import all_fields, elements, entry, full_name, inherited, items, number, text_of

_READ_ONLY = int(FormFieldFlag.read_only)


def own_lock(field: Object | None) -> FieldMDPSpec | None:
    """What a form's author wants locked when this signature field is signed."""
    action = f"/{text_of(entry(field, '/Lock', '/Action'))}"
    names = [text_of(each) for each in elements(entry(field, "/Lock", "/Fields"))]
    return FieldMDPSpec(FieldMDPAction(action), names) if action in ("/All", "/Include", "/Exclude") else None


def bars_other_seals(field: Object | None) -> bool:
    spec = own_lock(field)
    return bool(spec and (spec.action != FieldMDPAction.INCLUDE or entry(field, "/Lock", "/P") == 1))


def lock(update: Update, names: Collection[str], own: FieldMDPSpec | None, *, is_first: bool) -> FieldMDPSpec | None:
    """Returns what the seal must state. `is_first`: no earlier signature can have locked anything."""
    spec = _joined(names, own)
    if not spec:
        return None
    listed = set(spec.fields or ())
    for field in all_fields(update.pdf):
        is_terminal = "/T" in field and not any("/T" in kid for kid in items(field.get("/Kids")))
        if not is_terminal or text_of(inherited(field, "/FT")) == "Sig":
            continue
        parts = full_name(field).split(".")
        is_listed = any(".".join(parts[:count]) in listed for count in range(1, len(parts) + 1))
        flags = int(number(inherited(field, "/Ff")))
        if is_listed == (spec.action == FieldMDPAction.INCLUDE) and (is_first or not flags & _READ_ONLY):
            field.Ff = flags | _READ_ONLY
            update.set_entries(field, ("/Ff", "/AP"))
    return spec


def keep_readable(update: Update, signature: generic.DictionaryObject) -> None:
    """Moves a new seal's list of locked fields into an object stream, if the file is encrypted.

    pyHanko's validator crashes on names that are encrypted one by one, and an object stream is encrypted as a whole.
    """
    if update.pdf.is_encrypted:
        rule = signature["/Reference"][0]
        rule["/TransformParams"] = update.in_object_stream(rule["/TransformParams"])


def _joined(names: Collection[str], own: FieldMDPSpec | None) -> FieldMDPSpec | None:
    if own is None:
        return FieldMDPSpec(FieldMDPAction.INCLUDE, sorted(names)) if names else None
    if own.action == FieldMDPAction.ALL:
        return FieldMDPSpec(own.action)
    listed = set(own.fields or ())
    return FieldMDPSpec(
        own.action, sorted(listed | {*names} if own.action == FieldMDPAction.INCLUDE else listed - {*names})
    )
