"""Tesseract's network run on many lines at once, beside Tesseract itself."""

import random

import numpy as np
import pytest

from kiosk.pages.ocr import engines, layout, spelling
from kiosk.pages.ocr.batch_reader import BatchReader
from kiosk.pages.ocr.languages import tessdata_folder
from kiosk.pages.ocr.pictures import cut
from kiosk.pages.ocr.strokes import find_strokes
from kiosk.pages.ocr.tesseract import Tesseract
from kiosk.pages.ocr.traineddata import read_language
from tests.pages.drawn import PROSE, blank, written
from tests.pages.ocr.printed import grey

GERMAN = ["Bitte bringen Sie Ihre Überweisung für März mit.", "Die Gebühr beträgt 12,50 € (Straße 7)."]


@pytest.fixture(scope="module")
def english():
    return read_language(tessdata_folder() / "eng.traineddata")


def pictures_of(texts):
    page = blank((150, 12 + 6 * len(texts)))
    for row, text in enumerate(texts):
        written(page, text, (8, 6 + 6 * row))
    strokes = find_strokes(grey(page), 300)
    strips = sorted(layout.find_lines(strokes), key=lambda strip: strip.top)
    return [cut(strokes, strip, engines.QUICK.looks[0]).pixels for strip in strips]


def texts_of(readings):
    return [" ".join(word.text for word in words) for words in readings]


@pytest.mark.parametrize(("code", "texts"), [("eng", [*PROSE, "Ref. AB-10442: $1,250.00 & 4.5%"]), ("deu", GERMAN)])
def test_it_finds_the_words_that_tesseract_finds_in_the_same_places(code, texts):
    reader, pictures = engines.line_reader([code]), pictures_of(texts)
    ours, theirs = reader.read(pictures), Tesseract([code], 1).read(pictures)
    assert isinstance(reader, BatchReader)
    assert texts_of(ours) == texts_of(theirs) == texts
    lefts = [[word.left for words in readings for word in words] for readings in (ours, theirs)]
    assert lefts[0] == pytest.approx(lefts[1], abs=9)


def test_a_line_reads_the_same_among_any_others(english):
    reader, chance = BatchReader(english), random.Random(1)
    whole = pictures_of(PROSE)
    lines = [np.pad(line[:, : chance.randint(3, 150)], ((0, 0), (0, 6)), constant_values=255) for line in whole * 20]
    lines += [np.hstack([whole[0]] * 4), np.full((36, 8), 255, np.uint8)]
    assert texts_of(reader.read(lines)) == [texts_of(reader.read([line]))[0] for line in lines]
    assert reader.read([]) == []


@pytest.mark.parametrize("text", ["occasion", "Occasion,", "(well-known)", "don’t", "1,250.00", "14/09/16"])
def test_listed_words_and_numbers_are_known(english, text):
    assert english.words.knows(text)


@pytest.mark.parametrize("text", ["oceasion", "occasio", "occasionx", "occa$ion", "4OO17", "7.471.94", "口", "--"])
def test_others_are_not(english, text):
    assert not english.words.knows(text)


def spelt(language, slices):
    """A slice is a letter, "_" for none, or the likelihood of each of several."""
    chances = np.zeros((len(slices), len(language.alphabet)), np.float32)
    for row, letters in enumerate(slices):
        for letter, chance in ({letters: 1} if isinstance(letters, str) else letters).items():
            chances[row, language.alphabet.index(letter.strip("_"))] = chance
    return list(spelling.words_of(chances, language.alphabet, language.words))


@pytest.mark.parametrize(
    ("slices", "words"),
    [
        ([*"bbo_ok__  _it"], ["book", "it"]),
        ([*"pi", {"e": 0.8, "c": 0.2}, *"ture"], ["picture"]),
        ([*"pi", {"e": 0.999, "c": 0.001}, *"ture"], ["pieture"]),
        ([*"a", {"_": 0.7, " ": 0.3}, *"character"], ["a", "character"]),
        ([{"S": 0.7, "5": 0.3}, *"1234567"], ["S1234567"]),
        ([*"4", {".": 0.6, "_": 0.4}, *"5"], ["4.5"]),
        ([*"=", {" ": 0.7, "_": 0.3}, *"5"], ["=", "5"]),
    ],
)
def test_a_known_word_wins_only_a_close_call(english, slices, words):
    assert [word.text for word in spelt(english, slices)] == words


def test_a_doubtful_speck_leaves_the_word_beside_it_sure(english):
    word, speck = spelt(english, [*"Date:", {" ": 0.85, "_": 0.15}, *[{".": 0.4, ",": 0.3, "-": 0.3}, "_"] * 3])
    assert word.confidence > 80 > 40 > speck.confidence


@pytest.mark.parametrize("length", [0, 100, 5000, 300_000])
def test_a_file_that_is_cut_short_is_left_to_tesseract(tmp_path, length):
    file = tmp_path / "cut.traineddata"
    file.write_bytes((tessdata_folder() / "eng.traineddata").read_bytes()[:length])
    assert read_language(file) is None


@pytest.mark.parametrize("codes", [["eng", "deu"], ["deu", "eng"]])
def test_several_languages_are_read_in_any_order_and_within_a_line(codes):
    texts = [PROSE[0], *GERMAN, "Please bring the letter from Dr Müller with you."]
    assert texts_of(engines.line_reader(codes).read(pictures_of(texts))) == texts
