"""Puzzles with rules, in a browser."""

from playwright.sync_api import expect
from rule_pages import DETOUR, FIRST, LAST, ROUTE, page, with_tokens
from web.visitor import png

ASIDE = DETOUR[1:3].mean(axis=0)  # a doorway on the long way


def test_another_reading_is_a_tap_away_and_play_wants_the_tokens(on_laptop):
    on_laptop.open(png(with_tokens("♥♥♥")))
    assert on_laptop.covered("route", [ASIDE]) == [True]
    for button, is_collecting in (("No rule", False), ("Collect them", True)):
        with on_laptop.change():
            on_laptop.press(button)
        on_laptop.settle()
        assert on_laptop.covered("route", [ASIDE]) == [is_collecting]

    on_laptop.press("Play", "link")
    expect(on_laptop.tab.locator("#goal")).to_contain_text("3 more things")
    on_laptop.drag(on_laptop.on_screen([*ROUTE[: FIRST + 1], *ROUTE[LAST:], ROUTE[-1] + (0, 28)]))
    expect(on_laptop.tab.locator("#goal")).to_contain_text("1 more thing")
    on_laptop.drag(on_laptop.on_screen([*ROUTE[:FIRST:-1], *ROUTE[FIRST + 1 :], ROUTE[-1] + (0, 28)]))
    expect(on_laptop.tab.locator("#victory")).to_be_visible()


def test_a_link_is_made_with_two_taps(on_phone):
    on_phone.open(png(page(shut=[ROUTE[9:11]])[0]))
    on_phone.press("Rule")
    on_phone.press("Link")
    on_phone.tab.touchscreen.tap(*on_phone.on_screen(ROUTE[5]))
    with on_phone.change():
        on_phone.tab.touchscreen.tap(*on_phone.on_screen(ROUTE[14]))
    on_phone.settle()
    assert on_phone.covered("route", ROUTE[[4, 7, 15]]) == [True, False, True]
    assert on_phone.covered("jump", [ROUTE[5]]) == [True]
