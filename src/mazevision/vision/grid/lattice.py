"""Finding a grid's posts: the points where its lines cross."""

import cv2
import numpy as np

from mazevision.maze.graph import Floats, Matrix, Pixels, Points
from mazevision.vision.arrays import outer_contours
from mazevision.vision.grid.rectify import apply_homography
from mazevision.vision.view import quantile, sample

EXACT_PITCH = 4.5  # pixels; a finer grid is drawn pixel by pixel
WORKING_PITCH = 10  # pixels; finer adds time and no accuracy
FUNDAMENTAL = 0.45  # of the strongest peak's power: thin walls give every harmonic as much
SQUARE_CELLS = 0.6  # of an axis's best power, at the other axis's pitch
STRIP = 5  # cells; over this length a curled line stays nearly straight
STRAIGHT = 0.9  # the share of the strips' strength that is left when they are added in phase
MOST_SLOPES = 20_000  # plenty for a trend of 21 terms
BEND_SMOOTHING = 1.3  # cells
SHIFT_SMOOTHING = 2.0  # cells along a line
LARGEST_SHIFT = 0.28  # of the pitch: how far one line may lie from its even place


def find_posts(
    lines: Pixels, inside: Pixels, homography: Matrix, pitch: float, slack: tuple[float, float]
) -> Points | None:
    """Return the posts as (rows + 1, columns + 1, x and y), where `lines` is bright on the grid's lines.

    Their pitch lies between the two multiples of the rough one that `slack` gives.
    """
    outline = np.concatenate(outer_contours(inside))[:, 0].astype(float)
    upright = apply_homography(outline, np.linalg.inv(homography))
    corner = np.floor(upright.min(axis=0) - pitch)
    extent = upright.max(axis=0) + pitch + 1 - corner
    if extent.max() > 3 * max(lines.shape) or extent.min() < 3 * pitch:
        return None
    shrink = max(1, round(pitch / WORKING_PITCH))
    to_view = homography @ np.array([[shrink, 0, corner[0]], [0, shrink, corner[1]], [0, 0, 1]])
    smooth = cv2.blur(lines, (shrink | 1,) * 2) if shrink > 1 else lines
    size = (extent / shrink).astype(int).tolist()
    flat = cv2.warpPerspective(smooth, to_view, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    across, down = _Waves(flat, pitch / shrink, slack), _Waves(cv2.transpose(flat), pitch / shrink, slack)
    weaker, stronger = sorted((across, down), key=lambda waves: waves.power_at(waves.pitch))
    # A few lines fit many pitches, and then square cells are the likeliest.
    is_other = abs(np.log(weaker.pitch / stronger.pitch)) > 0.05
    if is_other and weaker.power_at(stronger.pitch) > SQUARE_CELLS * weaker.power_at(weaker.pitch):
        weaker.tune(stronger.pitch)
    posts = _even_posts(across, down) if across.straight and down.straight else _bent_posts(across, down)
    if min(posts.shape[:2]) < 3:
        return None
    if min(across.pitch, down.pitch) >= 3:
        posts[..., 0] += _line_shifts(flat, posts, np.array([across.pitch, 0]))
        posts[..., 1] += _line_shifts(flat, posts.swapaxes(0, 1), np.array([0, down.pitch])).T
    return apply_homography(posts, to_view)


def cell_centres(posts: Points) -> Points:
    return (posts[1:, 1:] + posts[:-1, :-1]) / 2


def outer_corners(posts: Points) -> Points:
    return posts[[0, 0, -1, -1], [0, -1, -1, 0]]


def lattice_pitch(posts: Points) -> float:
    """Return the shorter side of a cell, averaged along the lattice's middle row and column."""
    row, col = posts.shape[0] // 2, posts.shape[1] // 2
    return min(float(np.hypot(*np.diff(line, axis=0).T).mean()) for line in (posts[row], posts[:, col]))


class _Waves:
    """The upright lines of a flattened grid, as a wave along x whose phase may drift."""

    def __init__(self, flat: Pixels, rough_pitch: float, slack: tuple[float, float]) -> None:
        self.flat = flat
        self._bands = self.strips(STRIP * rough_pitch, rough_pitch)
        self._count = cv2.getOptimalDFTSize(4 * flat.shape[1]) // 2 * 2
        self._power = (np.abs(np.fft.rfft(self._bands, self._count)) ** 2).sum(axis=0)
        self.tune(self._count / _fundamental(self._power, self._count, rough_pitch, slack))

    def power_at(self, pitch: float) -> float:
        """Return the spectral power of upright lines that lie this far apart."""
        return float(self._power[min(round(self._count / pitch), len(self._power) - 1)])

    def tune(self, pitch: float) -> None:
        """Set the wave's exact pitch and phase from a rough pitch, and whether its lines are straight."""
        whole = np.fft.rfft(self._bands.sum(axis=0), count := 4 * self._count)
        near = np.flatnonzero(np.abs(np.arange(len(whole)) / count - 1 / pitch) <= 0.5 / self.flat.shape[1])
        peak = near[np.abs(whole[near]).argmax()]
        self.pitch = float(count / max(peak, 1))
        self.phase = float(np.angle(whole[peak]))
        local = self.amplitudes(self._bands, STRIP)
        self.straight = self.pitch < 3.5 or abs(local.sum()) > STRAIGHT * np.abs(local).sum()

    def strips(self, height: float, pitch: float) -> Pixels:
        """Return the ink's profile along x in each level strip of this height, less its slow changes."""
        rows, cols = self.flat.shape
        bounds = np.linspace(0, rows, max(1, round(rows / height)) + 1).astype(int)
        bands = np.split(self.flat, bounds[1:-1])
        strips = np.concatenate([cv2.reduce(band, 0, cv2.REDUCE_SUM, dtype=cv2.CV_32F) for band in bands])
        return strips - cv2.GaussianBlur(strips, (int(3 * pitch) | 1, 1), 0.6 * pitch) if cols > 1 else strips

    def amplitudes(self, strips: Pixels, cells: float) -> Pixels:
        """Return the wave's complex amplitude in each strip, over stretches of so many cells."""
        cols = strips.shape[1]
        turned = strips * np.exp(-2j * np.pi * np.arange(cols) / self.pitch)
        bounds = np.linspace(0, cols, max(1, round(cols / (cells * self.pitch))) + 1).astype(int)
        return np.add.reduceat(turned, bounds[:-1], axis=1)


def _fundamental(power: Floats, count: int, rough_pitch: float, slack: tuple[float, float]) -> int:
    """Return the bin of the spectrum's lowest strong peak near the rough pitch."""
    highest, lowest = (min(len(power) - 1, max(1, int(count / (rough_pitch * f)))) for f in slack)
    padded = np.append(power, [0])
    bins = np.arange(lowest, highest + 1)
    strongest = int(bins[power[bins].argmax()])
    peaks = bins[(padded[bins] >= padded[bins - 1]) & (padded[bins] >= padded[bins + 1])]
    for divisor in (4, 3, 2):
        below = peaks[np.abs(peaks * divisor - strongest) <= 0.08 * strongest]
        if len(below) and power[below].max() > FUNDAMENTAL * power[strongest]:
            return int(below[power[below].argmax()])
    return strongest


def _even_posts(across: _Waves, down: _Waves) -> Points:
    """Return the crossings of two sets of straight, evenly spaced lines."""
    xs, ys = (
        np.arange(-waves.phase / (2 * np.pi) % 1 * waves.pitch, waves.flat.shape[1], waves.pitch)
        for waves in (across, down)
    )
    return np.stack(np.meshgrid(xs, ys, copy=False), axis=-1, dtype=np.float32)


def _bent_posts(across: _Waves, down: _Waves) -> Points:
    """Return posts on curled paper: each lies where both waves have gone through a whole number of turns."""
    drifts = [_drift(across, down.pitch), np.ascontiguousarray(_drift(down, across.pitch).T)]
    pitches, size = np.array([across.pitch, down.pitch]), np.array(across.flat.shape[::-1])
    turns = [
        np.arange(np.floor(drift.min()), np.ceil(cells + drift.max()) + 1)
        for drift, cells in zip(drifts, size / pitches, strict=True)
    ]
    wanted = np.stack(np.meshgrid(*turns), axis=-1)
    posts: Points = wanted * pitches
    for _ in range(6):
        found = [sample(drift, (posts + 0.5) / size * drift.shape[::-1] - 0.5) for drift in drifts]
        posts = (wanted - np.stack(found, axis=-1)) * pitches
    return posts.astype(np.float32, copy=False)


def _drift(waves: _Waves, strip_height: float) -> Pixels:
    """Return the wave's phase in turns, at about one sample a cell."""
    amplitude = waves.amplitudes(waves.strips(strip_height, waves.pitch), 1)
    trend = _unwrapped_trend(_blur_complex(amplitude, BEND_SMOOTHING))
    rest = amplitude * np.exp(-1j * trend)
    # Where walls are scarce, the wider blur takes over.
    rest = _blur_complex(rest, BEND_SMOOTHING) + 0.3 * _blur_complex(rest, 3 * BEND_SMOOTHING)
    mean = np.angle(rest.sum())
    return np.asarray((trend + mean + np.angle(rest * np.exp(-1j * mean))) / (2 * np.pi), np.float32)


def _blur_complex(amplitude: Pixels, sigma: float) -> Pixels:
    parts = cv2.GaussianBlur(np.dstack([amplitude.real, amplitude.imag]), (0, 0), sigma, borderType=0)
    return np.asarray(parts[..., 0] + 1j * parts[..., 1])


def _unwrapped_trend(amplitude: Pixels) -> Pixels:
    """Return the unwrapped phase of complex amplitudes, as a polynomial fitted to the phase's slopes."""
    rows, cols = amplitude.shape
    degree = int(np.clip(min(rows, cols) // 5, 1, 5))
    y, x = np.meshgrid(np.linspace(-1, 1, rows), np.linspace(-1, 1, cols), indexing="ij")
    terms = np.polynomial.legendre.legvander2d(x, y, [degree, degree])
    terms = terms[..., np.add.outer(np.arange(degree + 1), np.arange(degree + 1)).ravel() <= degree]
    neighbours = (amplitude[1:], amplitude[:-1]), (amplitude[:, 1:], amplitude[:, :-1])
    turns = np.concatenate([(after * before.conj()).ravel() for after, before in neighbours])
    slopes = np.concatenate([np.diff(terms, axis=axis).reshape(-1, terms.shape[-1]) for axis in (0, 1)])
    stride = 1 + len(turns) // MOST_SLOPES
    turns, slopes = turns[::stride], slopes[::stride]
    weights = np.minimum(np.abs(turns) / (quantile(np.abs(turns), 0.7) + 1e-9), 1)
    # Not by matrix products: on a busy machine, BLAS's threads wait seconds for each other.
    weighted = slopes * weights[:, None]
    normal = np.einsum("ni,nj->ij", weighted, slopes) + 1e-4 * np.eye(slopes.shape[1])
    shares = np.linalg.solve(normal, np.einsum("ni,n->i", weighted, np.angle(turns)))
    return np.asarray(np.einsum("yxi,i->yx", terms, shares))


def _line_shifts(flat: Pixels, posts: Points, step: Points) -> Floats:
    """Return how far each post lies from the middle of its upright line's ink, in pixels along `step`."""
    offsets = np.linspace(-(reach := LARGEST_SHIFT + 0.1), reach, 9, dtype=np.float32)
    middles = ((posts[1:] + posts[:-1]) / 2).astype(np.float32)
    profiles = np.array([sample(flat, middles + offset * step.astype(np.float32)) for offset in offsets])
    weights = (profiles - profiles.min(axis=0)).astype(np.float32) ** 2
    sums = np.dstack([np.tensordot(offsets, weights, 1), weights.sum(axis=0)])
    # A stretch with next to no ink follows the rest of its line, and such a line stays where it is.
    local = cv2.GaussianBlur(sums, (1, 0), sigmaX=0, sigmaY=SHIFT_SMOOTHING) + 0.2 * sums.mean(axis=0)
    shifts = local[..., 0] / (local[..., 1] + 0.05 * sums[..., 1].mean() + 1e-6)
    at_posts = np.concatenate([shifts[:1], (shifts[1:] + shifts[:-1]) / 2, shifts[-1:]])
    return np.asarray(at_posts.clip(-LARGEST_SHIFT, LARGEST_SHIFT) * step.max())
