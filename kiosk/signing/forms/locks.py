"""Which fields the signatures in a file have locked."""

from collections.abc import Iterable

import pikepdf
from pikepdf import Object

from kiosk.signing.pdf_objects import all_fields, elements, entry, items, text_of


class Locks:
    def __init__(self, pdf: pikepdf.Pdf, *, signed: bool) -> None:
        self._rules: list[tuple[str, frozenset[str]]] = []
        self._approved = False
        for field in all_fields(pdf) if signed else ():
            if entry(signature := field.get("/V"), "/ByteRange") is None:
                continue
            if entry(pdf.Root, "/AcroForm", "/XFA") is not None:
                # Acrobat shows the values in the XFA, which can be neither changed nor dropped now.
                self._rules.append(("All", frozenset()))
            references = items(entry(signature, "/Reference"))
            methods = [text_of(each.get("/TransformMethod")) for each in references]
            self._approved |= "DocMDP" not in methods and text_of(entry(signature, "/Type")) != "DocTimeStamp"
            self._add([field.get("/Lock"), *(each.get("/TransformParams") for each in references)])

    def cover(self, name: str, *, filled: bool) -> bool:
        """Whoever signed agreed to the values that were there, even if their program locked nothing.

        An author's certification is no such agreement, and leaves a form's default values open.
        """
        if filled and self._approved:
            return True
        paths = {name, *(name[:at] for at, letter in enumerate(name) if letter == ".")}
        return any(action == "All" or paths.isdisjoint(names) == (action == "Exclude") for action, names in self._rules)

    def _add(self, rules: Iterable[Object | None]) -> None:
        for rule in rules:
            if (action := text_of(entry(rule, "/Action"))) in ("All", "Include", "Exclude"):
                self._rules.append((action, frozenset(map(text_of, elements(entry(rule, "/Fields"))))))
