"""Appends edits to a PDF. They are made with pikepdf, which cannot append, and copied into pyHanko's writer."""

import io
from collections.abc import Callable, Iterable
from decimal import Decimal
from pathlib import Path
from typing import Any, BinaryIO, Self
from urllib.parse import quote

import pikepdf
from pikepdf import Object
from pyhanko.pdf_utils import generic
from pyhanko.pdf_utils.extensions import DeveloperExtension
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter

from kiosk.signing import validation

CHUNK = 1 << 20


class _ExactName(generic.NameObject):
    """pyHanko would write every name in UTF-8, and so part a Latin-1 name from the font or button that it names."""

    written: bytes

    def write_to_stream(self, stream: BinaryIO, handler: object = None, container_ref: object = None) -> None:
        stream.write(b"/" + self.written)


def _read_name(written: bytes, decode: Callable[[bytes], Any] = generic._decode_name) -> Any:
    if b"#" not in written:
        return decode(written)
    name = _ExactName(decode(written))
    name.written = written
    return name


generic._decode_name = _read_name  # type: ignore[assignment]


class _Writer(IncrementalPdfFileWriter):
    IO_CHUNK_SIZE = CHUNK

    def _update_meta(self) -> None:
        """Leaves the metadata alone: it is often malformed, and pyHanko would date it by the station's own clock."""

    def register_extension(self, ext: DeveloperExtension) -> None:
        """For an elliptic-curve key pyHanko would declare PDF 2.0, which PAdES does not need and PDF/A-2 predates."""
        if ext.base_version != "/2.0":
            super().register_extension(ext)

    def ensure_output_version(self, version: tuple[int, int]) -> None:
        super().ensure_output_version(min(version, (1, 7)))  # type: ignore[no-untyped-call]


class Update:
    """Edit `pdf`, then name what has changed. New objects follow the entries that refer to them."""

    def __init__(self, source: Path | bytes, *, strict: bool = False) -> None:
        self._strict = strict
        self._source: BinaryIO = source.open("rb") if isinstance(source, Path) else io.BytesIO(source)
        try:
            self.next_revision(self._source)
            self._original = self.writer.prev
            self.pdf = pikepdf.open(
                source if isinstance(source, Path) else io.BytesIO(source), inherit_page_attributes=False
            )
        except BaseException:
            self._source.close()
            raise
        self._first_new = self.pdf.make_indirect(pikepdf.Dictionary()).objgen[0]
        self._copied: dict[tuple[int, int], tuple[int, int]] = {}

    def next_revision(self, written: BinaryIO) -> None:
        self.writer = _Writer.from_reader(validation.read(written, strict=self._strict))

    def start_again(self) -> None:
        """Forgets what was to be appended, without reading a long file again. `pdf` keeps its edits."""
        self._original.resolved_objects.clear()
        self.writer, self._copied = _Writer.from_reader(self._original), {}

    def in_object_stream(self, value: generic.PdfObject) -> generic.IndirectObject:
        self.writer.stream_xrefs = True
        return self.writer.add_object(value, obj_stream=self.writer.prepare_object_stream())

    def set_entries(self, holder: Object, keys: Iterable[str]) -> None:
        """An entry that `holder` no longer has is removed."""
        target = self.reference(holder).get_object()
        for key in keys:
            if key not in holder:
                target.pop(key, None)
            else:
                target[key] = self._appearances(holder.AP) if key == "/AP" else self._copy(holder[key])
        self.writer.mark_update(self.reference(holder))

    def add_annotation(self, page: int, annotation: Object) -> None:
        annotation.P = self.pdf.pages[page].obj
        self.writer.register_annotation(self.reference(annotation.P), self.reference(annotation))

    def add_field(self, field: Object) -> None:
        root = self.writer.root
        if "/AcroForm" not in root:
            root["/AcroForm"] = self.writer.add_object(self._copy(pikepdf.Dictionary(Fields=[])))
            self.writer.update_root()
        form = root["/AcroForm"]
        if "/Fields" not in form:
            form["/Fields"] = generic.ArrayObject()
        form["/Fields"].append(self.reference(field))
        self.writer.update_container(form)
        self.writer.update_container(form["/Fields"])

    def drop_form_entry(self, key: str) -> None:
        form = self.writer.root["/AcroForm"]
        form.pop(key, None)
        self.writer.update_container(form)

    def write(self, output: BinaryIO) -> None:
        self.writer.write(output)

    def close(self) -> None:
        self.pdf.close()
        self._source.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _appearances(self, appearances: Object) -> Any:
        """pyHanko's validator takes a locked field for changed unless its /AP is direct and its streams are as new
        as the lock."""
        return _dictionary(
            (
                key,
                self.writer.add_object(self._content(each))
                if isinstance(each, pikepdf.Stream)
                else self._content(each),
            )
            for key, each in appearances.items()
        )

    def reference(self, value: Object) -> generic.IndirectObject:
        if value.objgen[0] >= self._first_new and value.objgen not in self._copied:
            reference = self.writer.allocate_placeholder()
            self._copied[value.objgen] = reference.idnum, reference.generation  # first, as objects refer in circles
            self.writer.add_object(self._content(value), idnum=reference.idnum)
        return generic.IndirectObject(*self._copied.get(value.objgen, value.objgen), self.writer)

    def _copy(self, value: Any) -> Any:
        return self.reference(value) if isinstance(value, Object) and value.is_indirect else self._content(value)

    def _content(self, value: Any) -> Any:
        match value:
            case pikepdf.Stream():
                entries = _dictionary((key, self._copy(each)) for key, each in value.stream_dict.items())
                entries.pop("/Length", None)
                stream = generic.StreamObject(entries, encoded_data=value.read_raw_bytes())
                if "/Filter" not in entries:
                    stream = generic.StreamObject(entries, stream_data=value.read_bytes())
                    stream.compress()
                return stream
            case pikepdf.Dictionary():
                return _dictionary((key, self._copy(each)) for key, each in value.items())
            case pikepdf.Array():
                return generic.ArrayObject(map(self._copy, value.as_list()))
            case pikepdf.String():
                return generic.pdf_string(bytes(value))
            case pikepdf.Name():
                return _read_name(value.unparse()[1:])
            case bool():
                return generic.BooleanObject(value)
            case int():
                return generic.NumberObject(value)
            case Decimal():
                return generic.FloatObject(f"{value:f}")
        return generic.NullObject()


def _dictionary(entries: Iterable[tuple[str, Any]]) -> Any:
    """pikepdf gives the bytes of a key that are not UTF-8 as surrogates."""
    keys_and_values = ((quote(key[1:], safe="", errors="surrogateescape"), value) for key, value in entries)
    named = {_read_name(key.replace("%", "#").encode()): value for key, value in keys_and_values}
    return generic.DictionaryObject(named)
