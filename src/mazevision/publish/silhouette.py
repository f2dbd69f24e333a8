"""The shape that a picture shows, and the square cells that fill it."""

import cv2
import numpy as np

from mazevision.errors import UsageError
from mazevision.maze.graph import Floats, Mask, Points
from mazevision.maze.page import Page
from mazevision.vision.view import rescale

LONGEST_SIDE = 1000  # pixels, at which a picture is looked at
CONTRAST = 16, 60  # the least difference from the background that counts, and what always does
LINE_DEPTH = 0.012  # of the shape's longer side: ink that lies no deeper than this is an outline drawing
MAIN_PIECE = 2 / 3  # of the shape, at least; the rest is a caption, a speck or a lost limb
COVERED = 0.45  # of a cell
FEWEST_CELLS = 7
HALO, LEAST_HALO = 0.7, 0.03  # how far the tint reaches beyond a silhouette: in pitches, and of its height


def find_silhouette(page: Page) -> Mask:
    """Return the largest thing that stands out from the corners, cropped. Outlines are filled."""
    pixels = np.atleast_3d(rescale(page.pixels, min(LONGEST_SIDE / max(page.size), 1))).astype(np.int16)
    corners = pixels[[0, 0, -1, -1], [0, -1, 0, -1]]
    background = corners[np.argsort(corners.sum(axis=1))[2]]  # the shape may fill two of them
    contrast = np.abs(pixels - background).max(axis=2).astype(np.uint8)
    ink = contrast > np.clip(cv2.threshold(contrast, 0, 1, cv2.THRESH_OTSU)[0], *CONTRAST)
    if not ink.any():
        raise UsageError("The picture for the shape is blank. Give a dark shape on a light background.")
    depths = cv2.distanceTransform(np.pad(ink, 1).view(np.uint8), cv2.DIST_L2, 3)[1:-1, 1:-1]
    if np.median(depths[ink]) <= max(LINE_DEPTH * max(_crop_to_content(ink).shape), 1):
        _, blanks = cv2.connectedComponents((~np.pad(ink, 1)).view(np.uint8), connectivity=4)
        ink = (blanks != blanks[0, 0])[1:-1, 1:-1]
    if not (shape := _main_piece(ink)).any():
        raise UsageError("The picture shows several shapes. Give a silhouette that is all in one piece.")
    return _crop_to_content(shape)


def cells_within(silhouette: Mask, rows: int) -> Mask:
    """Return which cells of a grid with so many rows lie in the silhouette, and are joined to the rest."""
    return _crop_to_content(_covered_cells(silhouette, rows))


def covered_share(silhouette: Mask, rows: int) -> float:
    """Return the share of the silhouette that its cells at so many rows cover."""
    shares = _cell_coverage(silhouette, rows)
    cells = _main_piece(shares > COVERED)
    return round(float(shares[cells].sum() / shares.sum()), 3) if cells.sum() >= FEWEST_CELLS else 0


def backdrop(silhouette: Mask, rows: int) -> list[Points]:
    """Return the outlines, in pitches, of the tint between a maze's cells and its silhouette's edge."""
    cells = _covered_cells(silhouette, rows)
    scale = np.divide(silhouette.shape, cells.shape)[::-1]  # pixels to a pitch
    grown = max(HALO * scale[1], LEAST_HALO * len(silhouette))
    margin = int(2 * grown) + 2
    beyond = np.pad(~silhouette, margin, constant_values=True).view(np.uint8)
    distances = cv2.GaussianBlur(cv2.distanceTransform(beyond, cv2.DIST_L2, 5), (0, 0), 1.5)
    floor = cv2.resize(cells.view(np.uint8), silhouette.shape[::-1], interpolation=cv2.INTER_NEAREST_EXACT)
    tint = (distances <= grown) & (np.pad(floor, margin) == 0)
    outlines, _ = cv2.findContours(tint.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    corner = cv2.boundingRect(cells.view(np.uint8))[:2]
    lines = (cv2.approxPolyDP(outline, 0.8, True)[:, 0] for outline in outlines)
    return [(np.vstack([line, line[0]]) + 0.5 - margin) / scale - corner for line in lines]


def _cell_coverage(silhouette: Mask, rows: int) -> Floats:
    """Return the share of each cell that the silhouette covers, in a grid of so many rows."""
    cols = max(round(rows * silhouette.shape[1] / silhouette.shape[0]), 1)
    return np.asarray(cv2.resize(silhouette.astype(np.float32), (cols, rows), interpolation=cv2.INTER_AREA))


def _covered_cells(silhouette: Mask, rows: int) -> Mask:
    """Return the largest piece of cells that a silhouette covers at so many rows, or raise UsageError."""
    cells = _main_piece(_cell_coverage(silhouette, rows) > COVERED)
    if cells.sum() < FEWEST_CELLS:
        raise UsageError(
            f"The shape is too fine for {rows} rows of cells. Give more rows, or a higher level."
        )
    return cells


def _main_piece(mask: Mask) -> Mask:
    """Return the largest connected piece of a mask, or an empty mask if that piece is not most of it."""
    count, pieces = cv2.connectedComponents(mask.view(np.uint8), connectivity=4)
    sizes = np.bincount(pieces[mask], minlength=count)
    return pieces == sizes.argmax() if sizes.max() > MAIN_PIECE * sizes.sum() else np.zeros_like(mask)


def _crop_to_content(mask: Mask) -> Mask:
    left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
    return mask[top : top + height, left : left + width]
