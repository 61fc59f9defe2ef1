"""Columns of fields, and fields that share a label."""

import pytest

from kiosk.signing.geometry import Box
from tests.signing.forms import made
from tests.signing.forms.made import field, new, words

SAME = [("Name", "Name"), ("Phone", "Phone"), ("Town", "Town")]
DIFFERENT = [("Name", "Relation"), ("Born", "Phone"), ("Town", "Mail")]
BY_ROW, BY_COLUMN = "a0 b0 a1 b1 a2 b2", "a0 a1 a2 b0 b1 b2"


def read(rows, printed="", above=False, **entries):
    """Fields a0, a1, … down the left and b0, b1, … down the right. An empty row leaves a gap."""
    cells = [
        (f"{side}{row}", label, x, 220 - 36 * row)
        for row, labels in enumerate(rows)
        for side, label, x in zip("ab", labels, (20, 210), strict=False)
    ]
    pdf = new(printed + "".join(words(label, x, y + (20 if above else 4)) for _, label, x, y in cells))
    for name, _, x, y in cells:
        field(
            pdf, name, (x + (0 if above else 50), y, x + 170, y + 16), **{k: f"{v} {name}" for k, v in entries.items()}
        )
    return made.form_of(made.saved(pdf))


def order(form):
    return " ".join(each.name for each in form.fields)


@pytest.mark.parametrize("above", [False, True])
@pytest.mark.parametrize("tooltips", [{}, {"TU": "Give"}])
@pytest.mark.parametrize(
    ("rows", "printed", "expected"),
    [
        (SAME, "", BY_COLUMN),
        (DIFFERENT, words("Patient", 20, 265) + words("Guardian", 210, 265), BY_COLUMN),
        (DIFFERENT, words("Patient", 90, 265) + words("Guardian", 280, 265), BY_COLUMN),
        ([("1. Age", "4. Diet"), ("2. Sex", "5. Work"), ("3. Size", "6. Sleep")], "", BY_COLUMN),
        ([("1. Age", "2. Diet"), ("3. Sex", "4. Work"), ("5. Size", "6. Sleep")], "", BY_ROW),
        (DIFFERENT, "", BY_ROW),
        (DIFFERENT, words("About you", 20, 265), BY_ROW),
        (DIFFERENT, words("Example Clinic", 20, 265) + words("Page 1", 350, 265), BY_ROW),
    ],
)
def test_columns_that_stand_for_themselves_are_asked_in_turn(rows, printed, expected, above, tooltips):
    assert order(read(rows, printed, above, **tooltips)) == expected


def test_the_rows_before_and_after_the_columns_stay_rows():
    rows = [("Date", "Ref"), *SAME[:2], (), ("Insurer", "Policy"), ("Plan", "Group")]
    assert order(read(rows, words("Insurance", 20, 112))) == "a0 b0 a1 a2 b1 b2 a4 b4 a5 b5"


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_page_that_is_displayed_sideways_is_labelled_and_ordered_by_its_print(degrees):
    pdf = new(words("Name", 20, 204) + words("Town", 20, 104))
    pdf.pages[0].obj.Rotate = degrees
    field(pdf, "b", (60, 100, 200, 116))
    field(pdf, "a", (60, 200, 200, 216))
    first, second = made.form_of(made.saved(pdf)).fields
    assert (first.label, second.label) == ("Name", "Town")
    assert first.box == {90: Box(200, 60, 16, 140), 180: Box(200, 200, 140, 16), 270: Box(84, 200, 16, 140)}[degrees]


def test_columns_in_hebrew_start_at_the_right():
    assert order(read(SAME, TU="שם")) == "b0 b1 b2 a0 a1 a2"


def test_print_over_another_part_of_the_row_is_no_context():
    pdf = new(*(words("Day", 20, 224) + words(other, 250, 224) for other in ("File number", "Telephone")))
    for page in (0, 1):
        field(pdf, f"day{page}", (20, 204, 80, 220), page=page)
    assert [(each.label, each.context) for each in made.form_of(made.saved(pdf)).fields] == [("Day", "")] * 2


def test_equal_labels_in_columns_get_their_headings():
    form = read([*SAME[:2], ("Born", "Relation")], words("Patient", 20, 265) + words("Guardian", 210, 265))
    assert [(each.context, each.shares_label) for each in form.fields] == [
        *[("Patient", True)] * 2, ("", False), *[("Guardian", True)] * 2, ("", False)
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("titles", "contexts"), [(("Mother", "Father"), ["Mother", "Father"]), (("Child", "Child"), ["", ""])]
)
def test_equal_labels_on_different_pages_get_the_headings_in_which_they_differ(titles, contexts):
    pdf = new(
        *(words(title, 20, 280) + words("Contact details", 20, 255) + words("Phone", 20, 210) for title in titles)
    )
    for page in (0, 1):
        field(pdf, f"phone{page}", (60, 205, 200, 222), page=page)
    form = made.form_of(made.saved(pdf))
    assert [each.context for each in form.fields] == contexts
    assert all(each.shares_label and each.label == "Phone" for each in form.fields)
