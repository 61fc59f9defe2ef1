import pytest

from kiosk.signing import directions, shaping


@pytest.mark.parametrize(
    ("text", "right_to_left", "levels"),
    [
        ("ab", None, "00"),
        ("ab", True, "22"),
        ("a אב 12", None, "0011122"),
        ("אב a", None, "1112"),
        ("אב a", False, "1100"),
        ("אב a(b)", None, "1112222"),
        ("𐤀𐤁 a", None, "1112"),
        ("", True, ""),
    ],
)
def test_levels_follow_unicodes_algorithm_with_its_paired_brackets(text, right_to_left, levels):
    assert "".join(map(str, directions.levels(text, right_to_left))) == levels


def test_a_paragraph_runs_as_its_first_letter_does():
    assert [shaping.is_right_to_left(each) for each in ("12 אב a", "(a) אב", "12", "")] == [
        True,
        False,
        False,
        False,
    ]
