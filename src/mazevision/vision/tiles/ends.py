"""The odd tiles of a map, what they show, and which two of them are its ends."""

from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np

from mazevision.maze.graph import Floats, Pixels
from mazevision.vision.cues.ends import colour_cue
from mazevision.vision.cues.marks import hue_of
from mazevision.vision.ink import FAINTEST_INK
from mazevision.vision.maze_image import EndMarker
from mazevision.vision.nets.signs import read_signs
from mazevision.vision.nets.subjects import creature_leans
from mazevision.vision.tiles.squares import ALIKE, BOLD, RIM, SIDE, SPECK, TWIN, Squares, contrast
from mazevision.vision.view import Pyramid, quantile

LEAST_ODD = 6  # of 255
MOST_ODD = 5  # tiles; a picture with more is no map


class OddTile(NamedTuple):
    tile: int
    mark: EndMarker
    lean: float  # above 0 for a sprite of a creature, and below for a thing or a bare square
    is_flat: bool  # of one colour, with nothing on it
    is_coloured: bool


def odd_tiles(pyramid: Pyramid, squares: Squares) -> list[OddTile]:
    """Return the few tiles that are far odder than the rest, if there are two or more."""
    gaps = squares.nearest_gaps
    # Two words on one fill are much alike, but not the same, and nothing else is like them.
    is_one_of_two = (gaps[:, 2] > TWIN * gaps[:, MOST_ODD]) & (gaps[:, 1] > ALIKE) & squares.is_written
    has_twin = (gaps[:, 1] < TWIN * gaps[:, MOST_ODD]) & ~is_one_of_two
    oddness = np.where(has_twin, 0, squares.oddness)
    ranked = np.sort(oddness)[::-1]
    middles = squares.figures[:, 2 * RIM : -2 * RIM, 2 * RIM : -2 * RIM]
    # Only in a corner, as crosswords are.
    is_numbered = (middles.max(axis=(1, 2)) < FAINTEST_INK) & squares.is_written
    tiles = np.flatnonzero((oddness > max(LEAST_ODD, 2 * ranked[MOST_ODD], ranked[1] / 3)) & ~is_numbered)
    touching = sum(np.ptp(pair, axis=0).max() == 1 for pair in combinations(squares.places[tiles], 2))
    if len(tiles) < 2 or touching > 1:  # a lattice that is too fine cuts one sprite into several
        return []
    return [_describe_tile(pyramid, squares, tile) for tile in tiles.tolist()]


def likeliest_ends(squares: Squares, odd: list[OddTile]) -> tuple[OddTile, OddTile]:
    """Return the two odd tiles that are named as ends, or else are most like a player and a far prize."""

    def end_score(pair: tuple[OddTile, OddTile]) -> tuple[bool, float]:
        one, other = pair
        are_sprites = bool(squares.is_written[[one.tile, other.tile]].all())
        signs = [are_green_and_red(*pair), one.is_flat == other.is_flat, are_sprites].count(True)
        apart = squares.steps_from(one.tile)[other.tile] / sum(squares.lattice.shape)
        return are_lettered(*pair), signs + abs(one.lean - other.lean) + apart

    return max(combinations(odd, 2), key=end_score)


def are_lettered(one: OddTile, other: OddTile) -> bool:
    """Return whether a word or letter names one tile as the start and the other as the finish."""
    return {each.mark.meaning.split()[0] for each in (one, other)} == {"start", "finish"}


def are_green_and_red(one: OddTile, other: OddTile) -> bool:
    return {colour_cue(each.mark.hue) for each in (one, other) if each.mark.hue is not None} == {-1, 1}


def _describe_tile(pyramid: Pyramid, squares: Squares, tile: int) -> OddTile:
    """Return what an odd tile shows: its word or letter, its colour, and how like a creature it is."""
    sides, middle, ground = squares.lattice.sides, squares.middles[tile], squares.grounds[tile]
    reach = sides * (0.5 - 1 / SIDE) - 1
    crop = squares.view.crop(squares.view.box_around(np.array([middle - reach, middle + reach]), 0))
    pixels = crop.pixels.reshape(*crop.size[::-1], -1)
    ink = contrast(pixels, ground)
    x, y, width, height = cv2.boundingRect((ink >= ink.max() / 3).view(np.uint8))
    (sign,) = read_signs(pyramid, crop.to_page(np.array([[(x, y), (x + width, y + height)]]) - 0.5))

    figure = squares.figures[tile]
    is_flat = bool(figure.max() < FAINTEST_INK)
    has_own_ground = np.count_nonzero(contrast(squares.grounds, ground) < FAINTEST_INK) < 2
    colours = ground[None] if has_own_ground else squares.faces[tile][figure >= figure.max() / 2]
    # One colour may say which end this is. A sprite's many do not.
    is_plain = quantile(contrast(colours, quantile(colours)), 1 - SPECK) < BOLD
    hue = hue_of(colours, np.zeros_like(ground)) if is_plain else None
    mark = EndMarker(middle, sides.min() / 3, 1, hue, None, sign.meaning)
    is_coloured = bool(np.mean(np.ptp(colours, axis=1) > FAINTEST_INK) > SPECK)
    return OddTile(tile, mark, -0.5 if is_flat else _creature_lean(pixels, ink), is_flat, is_coloured)


def _creature_lean(pixels: Pixels, ink: Floats) -> float:
    """Return a score above 0 for a sprite of a creature, and below for a thing or a golden treasure."""
    is_sprite = ink > FAINTEST_INK
    on_white = np.where(is_sprite[..., None], pixels, np.uint8(255))  # as the network knows pictures
    blue, green, red = np.broadcast_to(on_white, (*ink.shape, 3)).astype(int).transpose(2, 0, 1)
    gold = np.mean((green > blue + 2 * BOLD) & (red > green))
    return float(creature_leans([cv2.merge([blue, green, red]).astype(np.uint8)])[0] - min(1, gold / SPECK))
