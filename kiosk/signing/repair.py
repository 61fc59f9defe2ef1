"""Rewrites a PDF that nobody has signed into one that takes a seal."""

from pathlib import Path

import pikepdf

from kiosk import files
from kiosk.signing import form_values
from kiosk.signing.survey import entry, items


def rewrite(original: Path, target: Path) -> None:
    with pikepdf.open(original) as pdf, files.replacing(target) as output:
        if "/Perms" in pdf.Root:
            del pdf.Root.Perms  # Adobe Reader's usage rights, which no rewrite leaves valid
        if entry(pdf.Root, "/AcroForm", "/NeedAppearances"):
            form_values.draw(pdf)
        for page in pdf.pages:
            if "/Annots" in page.obj:
                page.obj.Annots = [
                    each if each.is_indirect else pdf.make_indirect(each) for each in items(page.obj.Annots)
                ]
        pdf.trailer.Size = 1  # qpdf corrects the number, but does not add the entry to a trailer that lacks it
        pdf.save(output, encryption=pdf.is_encrypted, fix_metadata_version=False)
