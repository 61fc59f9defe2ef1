import string

import pytest
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QPushButton

from kiosk.settings import LANGUAGES
from kiosk.ui import language
from kiosk.ui.theme import Theme
from kiosk.ui.widgets import keyboard_layouts
from kiosk.ui.widgets.on_screen_keyboard import Keyboard

THEME = Theme(800, 480, 1, "#0b6b63")


def tap(keyboard, *names):
    for name in names:
        keys = [key for key in keyboard.findChildren(QPushButton) if not key.parentWidget().isHidden()]
        next(key for key in reversed(keys) if key.accessibleName() == name).click()


@pytest.mark.parametrize(
    ("code", "kind", "keys", "typed"),
    [
        ("en", "name", [*"al", "Space", *"o'", "Shift", *"d-y"], "Al O'D-Y"),
        ("en", "text", [*"no", "Space", "Digits and signs", *"1&2", "Delete"], "No 1&"),
        ("en", "email", [*"a@b.c"], "a@b.c"),
        ("de", "name", [*"üß"], "Üß"),
        ("pl", "name", ["Other letters", *"łó"], "Łó"),
        ("vi", "name", [*"viê", "Other letters", "\u0323", "\u0323"], "Việ"),
        ("zh", "name", [*"wang", "Characters", "王", *"ming", "Characters", "明"], "王明"),
        ("zh", "text", ["Characters", "q", "Characters"], "q"),
        ("en", "phone", [*"+1 (5"], "+1 (5"),
        ("en", "date", [*"1/2"], "1/2"),
    ],
)
def test_typing(qapp, code, kind, keys, typed):
    language.use("en")
    field = QLineEdit()
    keyboard = Keyboard(THEME, code, kind, field)
    keyboard.show()
    tap(keyboard, *("Space" if key == " " else key for key in keys))
    assert field.text() == typed


def test_it_follows_the_field_and_keeps_to_its_limit(qapp):
    language.use("en")
    short, long = QLineEdit(maxLength=2), QPlainTextEdit()
    keyboard = Keyboard(THEME, "en", "digits", short)
    keyboard.show()
    tap(keyboard, *"123")
    keyboard.attach("text", long)
    tap(keyboard, "a", "New line", "b")
    assert (short.text(), long.toPlainText()) == ("12", "A\nB")


@pytest.mark.parametrize("roomy", [False, True])
@pytest.mark.parametrize("code", LANGUAGES)
def test_every_language_can_type_ascii_and_its_own_letters(code, roomy):
    pages = keyboard_layouts.pages(code, "text", roomy) + keyboard_layouts.symbol_pages("text")
    keys, own = "".join(row for page in pages for row in page), language.load(code)
    assert set(string.ascii_lowercase + string.digits + string.punctuation + own.accents) - set(keys) == {"`"}
    assert all(len(page) <= 3 + roomy and len(set("".join(page))) == len("".join(page)) for page in pages)


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("large", [False, True])
def test_an_upright_screen_keeps_the_rows_of_letters(qapp, code, large):
    keyboard = Keyboard(Theme(1080, 1920, 1, "#0b6b63", large), code, "text", QLineEdit())
    keyboard.show()
    tops = {key.accessibleName(): key.y() for key in keyboard.findChildren(QPushButton)}
    assert [len({tops[letter] for letter in row}) for row in language.load(code).keys] == [1, 1, 1]
