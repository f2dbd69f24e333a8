"""A map whose ends are its two odd tiles, and whose floor is the kind that they stand on."""

import cv2
import numpy as np

from mazevision.maze.graph import Mask, Nodes
from mazevision.maze.scene import LIKELY_WALL
from mazevision.maze.tiles import grid_of, solve_tiles
from mazevision.vision.tiles.ends import are_green_and_red, are_lettered, likeliest_ends, odd_tiles
from mazevision.vision.tiles.floor import distances_from_floor, floor_merits, tiles_beside_thin_walls
from mazevision.vision.tiles.lattice import FEWEST, MOSTLY
from mazevision.vision.tiles.squares import ALIKE, BOLD, SPECK, TWIN, Squares, TileMap, contrast
from mazevision.vision.view import Pyramid, quantile

LOPSIDED = 0.4  # of the difference between neighbours
CLOSE_CALL = 0.25  # of a tile's distance from the floor, and of a kind's merit as the floor
LEAST_AREA = FEWEST * FEWEST  # tiles in the smallest map
PLAIN_WALL = 2  # a distance from the floor that no small character has


def read_map(pyramid: Pyramid, squares: Squares) -> TileMap | None:
    """Return the squares as a map of floor and walls with two ends, or None if they make none."""
    if _cuts_through_tiles(squares):
        return None
    squares = _without_headings(squares)
    if not (odd := odd_tiles(pyramid, squares)):
        return None
    pair = likeliest_ends(squares, odd)
    ends, is_lettered = [each.tile for each in pair], are_lettered(*pair)
    is_named = is_lettered or are_green_and_red(*pair)
    # Any mosaic may have two colours that are used once.
    is_mosaic = all(each.is_flat for each in pair) and not (is_named or _is_filled_in_grid(squares, ends))
    if is_mosaic or squares.steps_from(ends[0])[ends[1]] < 2:
        return None

    merits = floor_merits(squares, ends)
    merits[[each.tile for each in odd]] = -np.inf
    floor = int(merits.argmax())
    unlike = distances_from_floor(squares, floor)
    if is_lettered and squares.is_bare[floor]:
        # Where the ends are typed, a small character is no decoration. It is the wall, if nothing else is.
        has_walls = np.delete(unlike, ends).max() > PLAIN_WALL
        unlike[squares.is_written] = np.maximum(unlike[squares.is_written], 1 if has_walls else PLAIN_WALL)
    is_floor = unlike < 1 - CLOSE_CALL
    # The more the floor itself varies, the further from it a wall must be.
    is_wall = unlike > max(1 + CLOSE_CALL, 3 * quantile(unlike[unlike <= max(1, unlike.min())], MOSTLY))
    is_wall[ends] = is_floor[ends] = False
    if not _are_kinds_distinct(squares, floor, is_floor, is_wall):
        return None
    parted = tiles_beside_thin_walls(squares, is_floor)
    if len(parted) > FEWEST or not _is_floor_plan(is_floor.reshape(squares.lattice.shape)):
        return None

    is_wall_kind = squares.is_alike[:, is_wall].sum(axis=1) > 2
    spare = [each.tile for each in odd if not (each in pair or is_wall_kind[each.tile])]
    is_unclear = ~(is_floor | is_wall)
    is_unclear[spare] |= is_named  # a lone trap, or only a blot
    has_other_ground = contrast(squares.grounds, squares.grounds[floor]) > ALIKE
    is_under_an_end = contrast(squares.grounds[:, None], squares.grounds[ends]).min(axis=1) < ALIKE
    may_be_floor = merits > merits[floor] - CLOSE_CALL
    if not is_named:
        may_be_floor |= is_under_an_end & squares.is_bare
    doubts = [
        *([] if is_named else spare),  # perhaps an end
        *np.flatnonzero(is_wall & has_other_ground & may_be_floor),
        *parted,
        *_unclear_on_route(squares, is_wall, is_unclear, ends),
    ]
    is_shown = is_named or any(each.is_coloured for each in pair)
    if not is_shown and (doubts or _are_mixed_characters(squares, floor, is_wall)):  # a sudoku or a crossword
        return None
    blocked = np.select([is_wall & ~is_unclear, unlike > 1], [1, LIKELY_WALL], 0)
    blocked[ends] = 0
    found = TileMap(
        squares.lattice,
        blocked.reshape(squares.lattice.shape),
        (pair[0].mark, pair[1].mark),
        lean=0 if is_named else pair[0].lean - pair[1].lean,
        doubt=squares.middles[doubts[0]] if doubts else None,
    )
    return _trim_to_border(found, squares.places[ends])


def _is_filled_in_grid(squares: Squares, ends: list[int]) -> bool:
    """Return whether the squares are ruled and bare, and all but the ends are of just two colours."""
    looks = np.unique(np.delete(squares.is_alike, ends, axis=0), axis=0)
    return bool(squares.lattice.is_ruled and squares.is_bare.mean() > MOSTLY and len(looks) == 2)


def _cuts_through_tiles(squares: Squares) -> bool:
    """Return whether a square's halves differ nearly as much as neighbouring squares do."""
    if squares.lattice.is_ruled and squares.is_bare.mean() > 0.5:
        return False  # most are bare, so it is only the things on the others that are lopsided
    (rows, cols), shares = squares.lattice.shape, []
    faces = squares.faces.reshape(-1, *squares.faces.shape[2:])  # one under another
    quarters = cv2.resize(faces, (2, 2 * rows * cols), interpolation=cv2.INTER_AREA)
    quarters = quarters.reshape(rows, cols, 2, 2, -1)
    for axis in (0, 1):
        halves = np.diff(quarters, axis=2 + axis).mean(axis=(2, 3))
        neighbours = np.diff(quarters.mean(axis=(2, 3)), axis=axis)
        shares.append(halves.std(axis=(0, 1)).max() / (1 + neighbours.std(axis=(0, 1)).max()))
    return bool(shares[0] / 2 + shares[1] > LOPSIDED)  # a wall seen from the front has a top and a face


def _without_headings(squares: Squares) -> Squares:
    """Return the squares less any outer row or column in which most are unlike all others."""
    oddness = squares.oddness.reshape(squares.lattice.shape)
    usual, sides = quantile(oddness[1:-1, 1:-1].ravel(), MOSTLY), (*oddness[[0, -1]], *oddness.T[[0, -1]])
    top, bottom, left, right = (1 if quantile(side) > 2 * usual + 1 else 0 for side in sides)
    if not any((top, bottom, left, right)) or min(oddness.shape) < FEWEST + 2:
        return squares
    rows, cols = oddness.shape
    return Squares(squares.view, squares.lattice.crop(slice(top, rows - bottom), slice(left, cols - right)))


def _are_kinds_distinct(squares: Squares, floor: int, is_floor: Mask, is_wall: Mask) -> bool:
    """Return whether the floor is blank and even, the walls are of few kinds, and little lies between."""
    if not (is_wall.any() and is_floor.any()):
        return False
    unevenness = quantile(squares.nearest_gaps[is_floor, 2], MOSTLY)
    return bool(
        np.mean(squares.figures[floor] > BOLD) < SPECK
        and 2 * unevenness < quantile(squares.palette_gaps[floor, is_wall])
        and squares.is_alike[is_wall][:, is_wall].mean(axis=1).max() > 1 / 4
        and np.mean(is_floor | is_wall) > MOSTLY
    )


def _is_floor_plan(is_floor: Mask) -> bool:
    """Return whether the floor tiles lie as a map's do, and not as a chessboard or a picture's paper."""
    floor, changes = is_floor.view(np.uint8), [own[1:] != own[:-1] for own in (is_floor, is_floor.T)]
    narrows = sum(np.count_nonzero(own[1:] & own[:-1]) for own in changes)
    is_too_fine = max(floor.shape) > FEWEST + 2 and narrows < SPECK * sum(own.sum() for own in changes)
    areas = cv2.connectedComponentsWithStats(floor, connectivity=4)[2][1:, cv2.CC_STAT_AREA]
    is_chequered = areas.max() < SPECK * areas.sum()
    # The paper round a trail is parted by one tree, and all of it is open to the outside.
    is_one_tree = cv2.connectedComponents(1 - floor, connectivity=4)[0] == 2
    is_open = cv2.connectedComponents(np.pad(floor, 1, constant_values=1))[0] == 2
    is_paper = is_one_tree and is_open and len(areas) > 2 and np.count_nonzero(~is_floor) > LEAST_AREA
    # So is the paper round a picture, where none shows in the middle.
    middle = is_floor[tuple(slice(side // 4, -(side // 4)) for side in floor.shape)]
    is_margin = middle.size > LEAST_AREA and not middle.any()
    return not (is_too_fine or is_chequered or is_paper or is_margin)


def _are_mixed_characters(squares: Squares, floor: int, is_wall: Mask) -> bool:
    """Return whether some walls are things that stand on the floor's ground, and those are not all alike."""
    things = np.flatnonzero(is_wall & (contrast(squares.grounds, squares.grounds[floor]) < ALIKE))
    are_twins = squares.face_gaps[np.ix_(things, things)] < TWIN * squares.face_gaps[floor, things]
    return len(things) > 0 and bool(are_twins.mean() < MOSTLY)


def _unclear_on_route(squares: Squares, is_wall: Mask, is_unclear: Mask, ends: list[int]) -> list[int]:
    """Return the tiles that may be floor or wall, where the route's length depends on which."""
    is_unclear, shape = is_unclear.copy(), squares.lattice.shape
    is_unclear[ends] = False
    start, end = ([divmod(tile, shape[1])] for tile in ends)
    readings = is_wall & ~is_unclear, is_wall | is_unclear
    answers = (solve_tiles(walls.reshape(shape), start, end) for walls in readings)
    bold, safe = ([row * shape[1] + col for row, col in grid_of(each.solution).route] for each in answers)
    return [tile for tile in bold if is_unclear[tile]] if len(bold) != len(safe) else []


def _trim_to_border(found: TileMap, ends: Nodes) -> TileMap | None:
    """Return the map less the empty squares round its border, so that no route goes there.

    Where an end lies outside a border, this is an ordinary maze.
    """
    left, top, width, height = cv2.boundingRect((found.blocked == 1).view(np.uint8))
    rows, cols = slice(top, top + height), slice(left, left + width)
    blocked = found.blocked[rows, cols]
    if min(width, height) <= FEWEST or min(np.rot90(blocked, turns)[0].mean() for turns in range(4)) < MOSTLY:
        return found
    if (ends < (top, left)).any() or (ends >= (top + height, left + width)).any():
        return None
    return found._replace(lattice=found.lattice.crop(rows, cols), blocked=blocked)
