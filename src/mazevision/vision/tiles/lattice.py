"""Finding the upright lattice of like tiles that fills most of a picture, ruled or not."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, reduce

import cv2
import numpy as np

from mazevision.maze.graph import Floats, Mask, Pixels, Points
from mazevision.vision.view import rescale

FEWEST, MOST = 4, 50  # tiles along a side
SMALLEST = 10  # pixels along a tile's side
PERIODIC = 0.15  # the least likeness of the edges to themselves, one tile further on
TRIES = 3  # of the likeliest sizes of tile; a texture may repeat within one
LEEWAY = 0.06  # of a tile, by which its edge may be off the lattice
FAINTEST_SEAM = 8  # of 255
BAND = 4  # pixels along an edge that are averaged
MOSTLY = 0.75
ALONE = 0.6  # of the picture's edges lie in the map; with fewer, the page may hold another
PHASES = np.linspace(0, 1, 64, endpoint=False)
APART = np.abs((PHASES[:, None] - PHASES + 0.5) % 1 - 0.5)
BROADLY = np.exp(-((APART / LEEWAY / 3) ** 2))
FAR = 240  # pixels a side, of the view in which large tiles are looked for


@dataclass(frozen=True, eq=False)
class Lattice:
    """The lines between tiles. Pixel n lies from n to n + 1."""

    xs: Floats
    ys: Floats
    is_ruled: bool = False  # nearly every side of every tile shows

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.ys) - 1, len(self.xs) - 1

    @cached_property
    def sides(self) -> Floats:
        """A tile's width and height."""
        return np.array([self.xs[1] - self.xs[0], self.ys[1] - self.ys[0]])

    @cached_property
    def corners(self) -> Points:
        """Row x column x (x, y), as points of the view."""
        return np.stack(np.meshgrid(self.xs, self.ys), axis=-1) - 0.5

    def matches(self, other: "Lattice") -> bool:
        """Return whether the two have the same lines, but for a little leeway."""
        leeway = LEEWAY * self.sides
        return self.shape == other.shape and bool((np.abs(self.corners - other.corners) < leeway).all())

    def crop(self, rows: slice, cols: slice) -> "Lattice":
        return replace(self, xs=self.xs[cols.start : cols.stop + 1], ys=self.ys[rows.start : rows.stop + 1])

    def paint(self, levels: Pixels, size: tuple[int, int]) -> Pixels:
        """Return a picture of this size with each tile at its grey level, and 0 round the lattice."""
        cols, rows = (
            np.searchsorted(own, np.arange(count) + 0.5)
            for own, count in zip((self.xs, self.ys), size, strict=True)
        )
        return np.pad(levels, 1).take(rows, axis=0).take(cols, axis=1)

    def mask(self, size: tuple[int, int]) -> Pixels:
        return self.paint(np.full(self.shape, 255, np.uint8), size)

    def patches(self, pixels: Pixels, side: int) -> Pixels:
        """Return each tile at `side` pixels square: row x column x y x x x colour."""
        (rows, cols), zoom = self.shape, self.sides / side
        smooth = cv2.blur(pixels, (zoom.astype(int) | 1).tolist())
        back = np.column_stack([np.diag(zoom), self.corners[0, 0] + zoom / 2])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        even = cv2.warpAffine(smooth, back, (cols * side, rows * side), None, flags, cv2.BORDER_REPLICATE)
        return even.reshape(rows, side, cols, side, -1).swapaxes(1, 2).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Bands:
    """A picture along one axis. Averaging along each edge weakens grain and texture."""

    pixels: Pixels

    @cached_property
    def steps(self) -> Pixels:
        return _colour_steps(self.pixels)

    @cached_property
    def profile(self) -> Floats:
        """How much each column stands out as an edge. The picture's own edges are among them."""
        edges = np.sqrt(self.steps, dtype=np.float32).mean(axis=0, keepdims=True)
        edges = cv2.morphologyEx(edges, cv2.MORPH_TOPHAT, np.ones((1, SMALLEST - 1)))
        strong = np.sort(edges[0])[-2 * FEWEST]  # a frame's two sides must not drown the rest
        edges[0, [0, -1]] = strong
        return np.asarray(cv2.GaussianBlur(np.minimum(edges, strong), (0, 0), 1)[0])

    @cached_property
    def strips(self) -> Pixels:
        """The picture squeezed to a few rows."""
        return cv2.resize(self.pixels, (self.pixels.shape[1], 2 * SMALLEST), interpolation=cv2.INTER_AREA)


def find_lattices(pixels: Pixels) -> Iterator[Lattice]:
    """Yield the lattices that the picture's edges suggest, the likeliest first.

    From afar, a large tile's own pattern fades, so its size may show only there.
    """
    lengths, tried = np.array(pixels.shape[1::-1]), list[Floats]()
    for scale in (1, min(1, FAR / lengths.max())):
        if scale * lengths.min() < FEWEST * SMALLEST:
            return
        view = pixels if scale == 1 else rescale(pixels, scale)
        bands = [
            Bands(cv2.resize(own, None, fx=1, fy=1 / BAND, interpolation=cv2.INTER_AREA))
            for own in (view, cv2.transpose(view))
        ]
        if (sizes := _tile_sizes([own.profile for own in bands])) is None:
            return
        zoom = lengths / view.shape[1::-1]
        for sides in sizes:
            counts = lengths / zoom / sides
            if counts.round().min() < FEWEST or any(np.abs(counts - own).max() < LEEWAY for own in tried):
                continue
            tried.append(counts)
            xs, ys = map(_lattice_lines, bands, sides)
            if lattice := _trim_margins(Lattice(xs, ys), bands):
                yield replace(lattice, xs=lattice.xs * zoom[0], ys=lattice.ys * zoom[1])
            if lattice := _page_filling_lattice(lengths, counts):
                yield lattice


def _page_filling_lattice(lengths: Floats, rough_counts: Floats) -> Lattice | None:
    """Return the lattice that just fills a picture, if one does. Tiles may have no edges to show."""
    counts = rough_counts.round().astype(int)
    if np.abs(rough_counts - counts).max() > 3 * LEEWAY or max(counts) > MOST:
        return None
    xs, ys = (np.linspace(0, length, count + 1) for length, count in zip(lengths, counts, strict=True))
    return Lattice(xs, ys)


def _colour_steps(rows: Pixels) -> Pixels:
    """Return how much the colour changes before each column, and after the last."""
    padded = cv2.copyMakeBorder(rows, 0, 0, 2, 1, cv2.BORDER_REPLICATE)
    return reduce(cv2.max, cv2.split(cv2.absdiff(padded[:, 2:], padded[:, :-2])))


def _tile_sizes(profiles: list[Floats]) -> list[tuple[float, float]] | None:
    """Return the likely widths and heights, those of squares first; or None if the edges repeat at none."""
    longest = max(map(len, profiles))
    sizes = np.geomspace(max(SMALLEST, longest / 2 / MOST), longest / FEWEST * (1 + LEEWAY), 2000)
    across, down = (_autocorrelation(profile, sizes) for profile in profiles)
    if min(across.max(), down.max()) < PERIODIC:
        return None
    both = across + down
    is_peak = both == cv2.dilate(both[None], np.ones((1, 101)))[0]
    # A tile repeats better than any part of it does.
    fair = both / (1 - 2 * sizes / longest)  # of large tiles, fewer overlap
    is_whole = fair > MOSTLY * np.maximum.accumulate(fair)
    peaks = np.flatnonzero(is_peak & is_whole & (np.minimum(across, down) > PERIODIC))
    found = [(size, size) for size in sizes[peaks[np.argsort(-(both + fair)[peaks])][:TRIES]]]
    width, height = sizes[across.argmax()], sizes[down.argmax()]
    return found if abs(width / height - 1) < LEEWAY / 2 else [*found, (width, height)]


def _autocorrelation(profile: Floats, sizes: Floats) -> Floats:
    """Return for each size, how like itself the profile is one, two and three tiles further on."""
    wave = profile - profile.mean()
    echo = np.correlate(wave, wave, "full")[len(wave) - 1 :] / (wave @ wave + 1e-9)
    return np.asarray(np.interp(np.outer(sizes, (1, 2, 3)), np.arange(len(echo)), echo, right=0).mean(axis=1))


def _lattice_lines(bands: Bands, size: float) -> Floats:
    """Return the lines between tiles along one axis: on edges, and where neighbours differ the most."""
    length = len(bands.profile) - 1
    counts = np.arange(int(length / size) + 2)
    sizes = size * (1 + np.linspace(-LEEWAY, LEEWAY, 15) / 2 / np.sqrt(len(counts)))
    lines = sizes[:, None, None] * (PHASES[:, None] + counts - 3 * LEEWAY)
    on_edges = np.interp(lines, np.arange(length + 1), bands.profile, left=0, right=0).sum(axis=2)
    best = on_edges.max(axis=1).argmax()
    on_edges, lines = on_edges[best], lines[best]
    means = np.atleast_3d(cv2.blur(bands.strips, (round(size), 1), borderType=cv2.BORDER_REPLICATE))
    tiles = means[:, (lines - size / 2).astype(int).clip(0, length - 1)].astype(np.float32)
    differences = np.diff(tiles, axis=2) ** 2
    # Edges are summed broadly at first, since a tile's two inset edges flank its seam.
    fit = (BROADLY @ on_edges) * (1 + differences.mean(axis=(0, 2, 3)))
    own = lines[np.argmax(on_edges * (APART[fit.argmax()] < LEEWAY))]
    return np.asarray(own[own < length + 3 * LEEWAY * size])


def _find_seams(bands: Pixels, lines: Floats, across: Floats) -> Mask:
    """Return where an edge runs all along a tile's side: row x line."""
    reach = 1 + round(LEEWAY * (lines[1] - lines[0]))
    top, bottom = (across[[0, -1]] / BAND).round().astype(int).clip(0)
    width, count = bands.shape[1], 3 * (len(across) - 1)
    thirds = cv2.resize(bands[top:bottom], (width, count), interpolation=cv2.INTER_AREA)
    steps = cv2.dilate(_colour_steps(thirds), np.ones((1, 2 * reach + 1)))
    steps = steps[:, lines.round().astype(int).clip(0, width)]
    return np.asarray(steps.reshape(-1, 3, len(lines)).min(axis=1) > FAINTEST_SEAM)


def _trim_margins(lattice: Lattice, bands: list[Bands]) -> Lattice | None:
    """Return the lattice within its outermost whole lines, or None if that is not most of the page."""
    if min(lattice.shape) < FEWEST:
        return None
    across, down = (own.pixels for own in bands)
    upright, level = _find_seams(across, lattice.xs, lattice.ys), _find_seams(down, lattice.ys, lattice.xs)
    cols = _tile_span(upright, level, lattice.xs, across.shape[1])
    rows = _tile_span(level, upright, lattice.ys, down.shape[1])
    counts = [own.stop - own.start for own in (rows, cols)]
    if min(counts) < FEWEST or max(counts) > MOST:
        return None
    lattice = replace(lattice.crop(rows, cols), is_ruled=upright[rows, cols][:, 1:].mean() > 1 - LEEWAY)
    (left, top), (right, bottom) = (lattice.corners[[0, -1], [0, -1]] / (1, BAND)).astype(int).clip(0)
    edges = bands[0].steps > 2 * FAINTEST_SEAM
    is_alone = np.count_nonzero(edges[top:bottom, left:right]) > ALONE * np.count_nonzero(edges)
    return lattice if is_alone else None


def _tile_span(seams: Mask, crossing: Mask, lines: Floats, length: int) -> slice:
    """Return the tiles between the outermost whole lines. The picture's edge may be one."""
    is_whole = seams.sum(axis=0) >= MOSTLY * seams.any(axis=1).sum()
    ruling, is_ruled = crossing.sum(axis=1), is_whole.mean() > 0.5
    if not is_ruled and np.abs(lines[[0, -1]] - (0, length)).max() < LEEWAY * (lines[1] - lines[0]):
        return slice(0, len(ruling))
    margins = []
    for way in (1, -1):
        rungs = ruling[::way][: len(lines) // 2]
        depth = int(np.argmax(is_whole[::way][: len(rungs)] & (rungs > 0)))  # a line of text has none
        while depth and rungs[depth - 1] > 2:  # the map goes on beyond that line
            depth -= 1
        margins.append(depth)
    return slice(margins[0], len(ruling) - margins[1])
