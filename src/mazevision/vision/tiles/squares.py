"""The tiles of a lattice as small pictures, and how like each other they are."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from mazevision.maze.graph import Floats, Mask, Nodes, Pixels, Points
from mazevision.vision.ink import FAINTEST_INK
from mazevision.vision.maze_image import EndMarker
from mazevision.vision.tiles.lattice import Lattice
from mazevision.vision.view import View, quantile

SIDE, RIM = 16, 2  # pixels of a tile's picture, and of its edge, where seams and bevels lie
ALIKE = FAINTEST_INK / 2  # colours that are nearer are the same
SPECK = 0.08  # of a tile; a smaller thing on it is decoration
TWIN = 0.4  # of a tile's gap to the common ones; a nearer tile is the same thing again
BOLD = 64  # of 255: the contrast of a character with its ground


class TileMap(NamedTuple):
    lattice: Lattice
    blocked: Floats  # row x column, from 0 for floor to 1 for a wall
    ends: tuple[EndMarker, ...]  # two, each in the middle of its tile
    lean: float  # above 0 where their sprites make the first end the start, and below for the second
    doubt: Points | None  # the middle of a tile that may be misread


@dataclass(frozen=True, eq=False)
class Squares:
    """Tiles are numbered row by row."""

    view: View
    lattice: Lattice

    @cached_property
    def patches(self) -> Pixels:
        """Each tile as a small picture: row x column x y x x x colour."""
        return self.lattice.patches(self.view.pixels, SIDE)

    @cached_property
    def faces(self) -> Pixels:
        """Each tile's picture without its rim: tile x y x x x colour."""
        inner = self.patches[:, :, RIM:-RIM, RIM:-RIM]
        return inner.reshape(-1, *inner.shape[2:])

    @cached_property
    def grounds(self) -> Floats:
        """Each tile's colour at its corners, which a sprite or a character leaves free."""
        corners = np.r_[:RIM, -RIM:0]
        own = self.faces[:, corners][:, :, corners]
        return np.asarray(quantile(own.reshape(len(own), -1, own.shape[-1]).swapaxes(0, 1)))

    @cached_property
    def figures(self) -> Floats:
        """Tile x y x x: how far each pixel is from its tile's ground."""
        return contrast(self.faces, self.grounds[:, None, None])

    @cached_property
    def palette_gaps(self) -> Floats:
        """Tile x tile: how unlike the two tiles' colours are, wherever in the tiles the colours lie."""
        pixels = self.faces.reshape(len(self.faces), -1, self.faces.shape[-1])
        return _pairwise_distances(np.sort(pixels, axis=1)[:, 1::3])

    @cached_property
    def is_alike(self) -> Mask:
        """Tile x tile: whether the two have the same colours."""
        return self.palette_gaps < ALIKE

    @cached_property
    def is_bare(self) -> Mask:
        """For each tile, whether it is of one flat colour."""
        return np.asarray(self.figures.max(axis=(1, 2)) < ALIKE)

    @cached_property
    def is_written(self) -> Mask:
        """For each tile, whether something stands boldly on it."""
        return np.asarray(self.figures.max(axis=(1, 2)) > BOLD)

    @cached_property
    def oddness(self) -> Floats:
        """For each tile, how far it is both from having a twin and from sharing its colours with two more."""
        return np.asarray(np.sqrt(self.nearest_gaps[:, 1] * np.sort(self.palette_gaps, axis=1)[:, 2]))

    @cached_property
    def face_gaps(self) -> Floats:
        """Tile x tile: how unlike the two tiles are, pixel by pixel."""
        return _pairwise_distances(self.faces)

    @cached_property
    def nearest_gaps(self) -> Floats:
        """For each tile, its face gaps from the least on. The first is to itself."""
        return np.sort(self.face_gaps, axis=1)

    @cached_property
    def places(self) -> Nodes:
        """Each tile's row and column."""
        return np.argwhere(np.ones(self.lattice.shape, bool))

    @cached_property
    def middles(self) -> Points:
        return np.asarray(self.lattice.corners[:-1, :-1].reshape(-1, 2) + self.lattice.sides / 2)

    def steps_from(self, tile: int) -> Nodes:
        """Return how many steps away each tile is, walls aside."""
        return np.asarray(np.abs(self.places - self.places[tile]).sum(axis=1))


def contrast(colours: Floats, others: Floats) -> Floats:
    """Return the greatest difference in any channel."""
    return np.asarray(np.maximum.reduce([*np.moveaxis(np.abs(colours - others), -1, 0)]))


def _pairwise_distances(pictures: Pixels) -> Floats:
    """Return the root mean square difference between each two pictures."""
    flat = (pictures - pictures.mean(axis=0)).reshape(len(pictures), -1)
    products = flat @ flat.T / flat.shape[1]
    squares = products.diagonal()
    return np.asarray(np.sqrt(cv2.max(squares[:, None] + squares - 2 * products, 0)))
