"""The document that the demo asks to have signed: two pages of real text, ending in a signature line."""

import textwrap
from pathlib import Path

import pikepdf
from pikepdf import Dictionary, Name

TITLE = "Visitor agreement"
WIDTH, HEIGHT, MARGIN = 595, 842, 64
INK, GREY, TEAL = "0.11 0.14 0.16", "0.36 0.40 0.42", "0.05 0.38 0.40"
PAGES = (
    {
        "Welcome": "This agreement is between Example Clinic and you, our visitor. It explains how we look after "
        "you while you are in the building, and what we ask of you in return. Please read it before you sign, "
        "and ask at the front desk if anything is unclear.",
        "1. Your badge": "Wear your visitor badge where it can be seen, and hand it back when you leave. It is "
        "valid on the day of issue only. Please do not lend it to anyone or hold secured doors open for others.",
        "2. Where you may go": "You are welcome in the reception, the waiting rooms and the garden. Treatment "
        "rooms, the laboratory and the offices may be entered only with a member of staff.",
        "3. Health and safety": "Clean your hands when you arrive and when you leave. Tell us if you have had a "
        "fever or a cough in the last two days. If the alarm sounds, leave by the nearest marked exit and wait "
        "at the assembly point in the car park. Do not use the lift.",
        "4. The privacy of others": "You may see or hear things about patients during your visit. You agree to "
        "keep them to yourself, during the visit and afterwards. Photographs and recordings are not allowed "
        "anywhere in the building.",
        "5. Your belongings": "Keep your belongings with you, or use the free lockers beside the front desk. We "
        "hold lost property for thirty days.",
    },
    {
        "6. What we record": "We record your name, whom you are visiting, and when you arrive and leave. We use "
        "this only to keep the building safe, and we delete it after ninety days. You may ask to see or correct "
        "it at any time.",
        "7. Ending a visit": "We may end a visit if these terms are not kept, or if the care of a patient "
        "requires it. You may end your visit whenever you wish.",
        "8. Signing on a screen": "You may sign this agreement on the screen at the front desk, or on paper if "
        "you prefer. Either way, you may have a copy to take with you.",
        "Declaration": "I have read this agreement and accept its terms for the length of my visit.",
    },
)


def _text(x: float, y: float, text: str, size: float, colour: str = INK, font: str = "Regular") -> str:
    return f"BT {colour} rg /{font} {size} Tf {x} {y} Td <{text.encode('cp1252').hex()}> Tj ET"


def _rule(left: float, right: float, y: float, colour: str = GREY, weight: float = 0.6) -> str:
    return f"{colour} RG {weight} w {left} {y} m {right} {y} l S"


def _page(number: int, sections: dict[str, str]) -> bytes:
    marks = [
        _text(MARGIN, 778, "Example Clinic", 13, TEAL, "Bold"),
        _rule(MARGIN, WIDTH - MARGIN, 766, TEAL, 1.2),
        _text(MARGIN, 48, "A practice document with no legal effect", 9, GREY),
        _text(WIDTH - MARGIN - 47, 48, f"Page {number} of {len(PAGES)}", 9, GREY),
    ]
    y = 720
    if number == 1:
        marks.append(_text(MARGIN, y - 8, TITLE, 28, font="Bold"))
        y -= 52
    for heading, body in sections.items():
        marks.append(_text(MARGIN, y, heading, 12.5, font="Bold"))
        y -= 20
        for line in textwrap.wrap(body, 90):
            marks.append(_text(MARGIN, y, line, 11))
            y -= 16
        y -= 18
    if number == len(PAGES):
        y -= 76
        marks += [_rule(MARGIN, MARGIN + 260, y), _text(MARGIN, y - 15, "Signature of visitor", 10, GREY)]
    return "\n".join(marks).encode()


def write_agreement(path: Path) -> None:
    fonts = {
        f"/{name}": Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name(face), Encoding=Name.WinAnsiEncoding)
        for name, face in (("Regular", "/Helvetica"), ("Bold", "/Helvetica-Bold"))
    }
    with pikepdf.new() as pdf:
        for number, sections in enumerate(PAGES, 1):
            page = pdf.add_blank_page(page_size=(WIDTH, HEIGHT))
            page.obj.Resources = Dictionary(Font=Dictionary(fonts))
            page.obj.Contents = pdf.make_stream(_page(number, sections))
        pdf.docinfo[Name.Title] = TITLE
        pdf.save(path, deterministic_id=True)
