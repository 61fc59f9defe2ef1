"""Makes a copy of a PDF that takes a seal."""

from pathlib import Path

import pikepdf
from pyhanko.pdf_utils.generic import DictionaryObject, Reference

from kiosk import files
from kiosk.signing import form_values, sealing, validation
from kiosk.signing.survey import entry, has_malformed_metadata, items


def rewrite(original: Path, target: Path) -> None:
    """For a file that nobody has signed."""
    with pikepdf.open(original) as pdf, files.replacing(target) as output:
        if "/Perms" in pdf.Root:
            del pdf.Root.Perms  # Adobe Reader's usage rights, which no rewrite leaves valid
        if has_malformed_metadata(pdf):
            del pdf.Root.Metadata
        if entry(pdf.Root, "/AcroForm", "/NeedAppearances"):
            form_values.draw(pdf)
        if (packets := entry(pdf.Root, "/AcroForm", "/XFA")) is not None and not packets.is_indirect:
            pdf.Root.AcroForm.XFA = pdf.make_indirect(packets)
        for page in pdf.pages:
            if "/Annots" in page.obj:
                page.obj.Annots = [
                    each if each.is_indirect else pdf.make_indirect(each) for each in items(page.obj.Annots)
                ]
        pdf.trailer.Size = 1  # qpdf corrects the number, but does not add the entry to a trailer that lacks it
        pdf.save(output, encryption=pdf.is_encrypted, fix_metadata_version=False)


def append_values(original: Path, target: Path) -> None:
    """For a signed form that still leaves drawing to the reader, who would then draw the ink's field empty too."""
    with pikepdf.open(original) as pdf, original.open("rb") as source, files.replacing(target) as output:
        writer = sealing.Appender.from_reader(validation.read(source))
        for value in form_values.values(pdf):
            widget = Reference(*value.widget.objgen, writer).get_object()
            assert isinstance(widget, DictionaryObject)
            sealing.set_appearance(writer, widget, value.content(), *value.outer_size)
        form = writer.root["/AcroForm"]
        del form["/NeedAppearances"]
        writer.update_container(form)
        writer.write(output)  # type: ignore[no-untyped-call]
