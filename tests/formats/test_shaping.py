"""Text in other scripts. The shipped font has Hebrew, so nothing here needs the computer's own."""

import pypdfium2 as pdfium
import pytest

from mazevision.formats import font
from mazevision.formats.figure import Figure, Label
from mazevision.formats.font import needs_shaping, unprintable_characters
from mazevision.formats.pdf.figures import figures_pdf

SARAH = "\u05e9\u05e8\u05d4"


def letters_of(label):
    """Return the left edge of each letter, and the bounds of them all."""
    text = pdfium.PdfDocument(figures_pdf([Figure((300, 100), [label])]))[0].get_textpage()
    boxes = {text.get_text_range(at, 1): text.get_charbox(at) for at in range(text.count_chars())}
    lefts, bottoms, rights, _ = zip(*(box for letter, box in boxes.items() if letter.isalnum()), strict=True)
    return {letter: box[0] for letter, box in boxes.items()}, (min(lefts), min(bottoms), max(rights))


def test_a_line_runs_in_the_direction_of_its_first_letter_and_its_figures_from_left_to_right():
    lefts, _ = letters_of(Label(f"{SARAH} 12 b", 20, (150, 50), 200))
    assert sorted(SARAH + "12b", key=lefts.get) == [*"b12", *SARAH[::-1]]


@pytest.mark.parametrize(("align", "left"), [("left", 150), ("middle", 110), ("right", 70)])
def test_a_shaped_label_stands_on_its_anchor_and_shrinks_to_its_room(align, left):
    _, bounds = letters_of(Label(f"A {SARAH} I B", 40, (150, 30), 80, align=align))
    assert bounds == pytest.approx((left, 70, left + 80), abs=2)


def test_a_name_is_never_read_as_markup():
    lefts, _ = letters_of(Label(f'#panic("x") $ [ {SARAH} \x00\udc80\u202e', 9, (150, 50), 280))
    assert set('#panic("x")$[\N{WHITE SQUARE}') <= set(lefts)


def test_only_letters_that_no_font_has_are_unprintable(shipped_fonts_only):
    assert unprintable_characters(f"Zoë {SARAH}\u3000Ж") == ""
    assert unprintable_characters(f"{SARAH} 王 Ann") == "王"
    assert unprintable_characters("two\nlines") == "\n"


def test_text_that_the_shipped_fonts_cover_needs_no_shaping():
    assert not needs_shaping("Zoe\u0308 Ωж\xa0\x1b…")


def test_without_typst_other_scripts_are_boxes(monkeypatch):
    monkeypatch.setattr(font, "can_shape", lambda: False)
    lefts, _ = letters_of(Label(f"1 {SARAH}", 9, (150, 50), 280))
    assert set(lefts) == set("1 \N{WHITE SQUARE}") and unprintable_characters(SARAH) == SARAH
