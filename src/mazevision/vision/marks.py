"""Marks: telling them from walls without the network, and reading their colour and direction."""

import cv2
import numpy as np

from mazevision.maze.graph import Points
from mazevision.page import Pixels
from mazevision.vision.records import Mark
from mazevision.vision.view import resized, square

VIVID = 45  # of 255, between a colour's strongest and weakest channel
MOST_COLOURED = 0.25  # of the ink; a colour that is commoner belongs to the walls
LARGEST_SPOT = 3  # pitches; more colour than that is a picture or a border
LEAST_FILL = 0.15  # of its box; a blob that fills less is a scrap of a border
SMALL_MARK = 0.3  # pitches; anything smaller may be a speck
MOST_MARKS = 60  # the largest; a page with more is decorated, not marked
ARROW_SIZE = 48  # pixels to which a mark is scaled to read its shape
HEADS = (0.25, 0.35, 0.45, 0.55, 0.7)  # of an arrow's length
ARROW_FIT = 0.76  # the overlap with an ideal arrow that makes a shape one


def mark_reach(pitch: float, extent: float) -> float:
    """How far from its opening a mark may lie. Labels do not shrink with the cells."""
    return max(2 * pitch, 0.05 * extent)


def coloured_marks(pixels: Pixels, wall: Pixels, inside: Pixels, pitch: float) -> Pixels:
    """A mask of the spots whose hue is unlike that of the walls and the paper."""
    step = max(1, int(pitch / 6))
    glance = [np.ascontiguousarray(layer[::step, ::step]) for layer in (pixels, wall, inside)]
    if pixels.ndim == 2 or not (mask := _odd_colour(*glance)).any():
        return np.zeros_like(wall)
    _, spots, stats, _ = cv2.connectedComponentsWithStats(
        mask if step == 1 else _odd_colour(pixels, wall, inside)
    )
    is_spot = stats[:, 2:4].max(axis=1) < max(LARGEST_SPOT * pitch, 0.05 * max(wall.shape))
    is_spot[0] = False
    return np.asarray((255 * is_spot).astype(np.uint8)[spots])


def _odd_colour(pixels: Pixels, wall: Pixels, inside: Pixels) -> Pixels:
    channels = cv2.split(pixels)
    brightest = cv2.max(cv2.max(channels[0], channels[1]), channels[2])
    chroma = cv2.subtract(brightest, cv2.min(cv2.min(channels[0], channels[1]), channels[2]))
    if chroma.max() < VIVID:
        return np.zeros_like(wall)
    hue = cv2.extractChannel(cv2.cvtColor(pixels, cv2.COLOR_BGR2HSV), 0)
    within = inside > 127
    counts = cv2.calcHist([hue], [0], (within & (chroma > VIVID / 3)).view(np.uint8), [180], [0, 180]).ravel()
    nearby = np.convolve(np.tile(counts, 3), np.ones(41), "same")[180:360]
    rare = nearby < MOST_COLOURED * np.count_nonzero(within & (wall > 127))
    # Under a colour cast all is tinted, so a mark must also be more vivid than the floor.
    vivid = chroma > VIVID + cv2.mean(chroma, (within & (wall < 64)).view(np.uint8))[0]
    odd = vivid & (cv2.LUT(hue, np.resize(rare, 256).astype(np.uint8)) > 0)
    # A dark wall beside a spot takes on some of its colour, and is still a wall.
    return np.asarray(odd & (brightest >= 0.7 * cv2.dilate(brightest * odd, square(2)))).view(np.uint8)


def loose_marks(wall: Pixels, inside: Pixels, pitch: float) -> Pixels:
    """A mask of the small, detached ink that is not wholly within the outline."""
    _, ink = cv2.threshold(wall, 127, 255, cv2.THRESH_BINARY)
    # Only the rim is searched, so that the walls within cost no time.
    core = cv2.erode(inside, square(1.2 * pitch), borderValue=(0,))
    outlines, _ = cv2.findContours(cv2.max(ink, core), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    largest = max(2.5 * pitch, 0.1 * max(wall.shape))
    mask = np.zeros_like(wall)
    for outline in outlines:
        x, y, width, height = cv2.boundingRect(outline)
        if 3 < max(width, height) < largest and cv2.contourArea(outline, oriented=True) <= 0:
            box = np.s_[y : y + height, x : x + width]
            if not (inside[box].all() or core[box].any()):
                cv2.drawContours(mask, [outline], -1, (255,), cv2.FILLED)
                # A rim joins the letters of a word, so that none is taken for an arrow.
                cv2.drawContours(
                    mask,
                    [outline],
                    -1,
                    (255,),
                    1 + max(min(width, height) // 2, min(max(width, height) // 2, 6)),
                )
    return mask


def describe_marks(
    mask: Pixels, pixels: Pixels, wall: Pixels, inside: Pixels, pitch: float
) -> tuple[Mark, ...]:
    """One mark for each blob of a soft mask that lies in or beside the maze."""
    outlines, _ = cv2.findContours((mask > 100).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    reach = round(mark_reach(pitch, max(mask.shape)))
    marks = []
    for outline in sorted(outlines, key=lambda outline: -cv2.contourArea(outline))[:MOST_MARKS]:
        x, y, width, height = cv2.boundingRect(outline)
        around = inside[max(0, y - reach) : y + height + reach, max(0, x - reach) : x + width + reach]
        if not 0.12 * pitch < max(width, height) < 0.5 * max(mask.shape) or around.max() < 128:
            continue
        left, top = max(0, x - 2), max(0, y - 2)
        box = np.s_[top : y + height + 2, left : x + width + 2]
        blob = np.zeros_like(mask[box])
        cv2.drawContours(blob, [outline], -1, (1,), cv2.FILLED, offset=(-left, -top))
        if cv2.countNonZero(blob) < LEAST_FILL * width * height:
            continue
        colours = pixels[box].reshape(*blob.shape, -1).astype(np.float32)
        paper = _paper_round(pixels, box, blob)
        ink = np.abs(colours - paper).max(axis=2) * cv2.dilate(blob, square(1))
        ink *= wall[box] < 128
        strong = ink >= 0.5 * np.percentile(ink[blob > 0], 90)
        full_size = min(1, max(width, height) / (SMALL_MARK * pitch))
        on_wall = cv2.mean(wall[box], blob)[0] / 255
        marks.append(
            Mark(
                centre=np.array([x + (width - 1) / 2, y + (height - 1) / 2]),
                radius=max(width, height) / 2,
                confidence=float(np.percentile(mask[box][blob > 0], 80) / 255 * full_size * (1 - on_wall**2)),
                hue=None if _is_word(strong) else _hue(colours[strong], paper),
                direction=arrow_direction(ink),
            )
        )
    return tuple(marks)


def _is_word(ink: Pixels) -> bool:
    """Several pieces of like size. The colour of a word says nothing of which end it marks."""
    areas = cv2.connectedComponentsWithStats(ink.view(np.uint8))[2][1:, cv2.CC_STAT_AREA]
    return bool((areas > 0.25 * areas.max(initial=0)).sum() > 2)


def _paper_round(pixels: Pixels, box: tuple[slice, slice], blob: Pixels) -> Points:
    colours = pixels[box].reshape(*blob.shape, -1)
    paper: Points = np.median(colours[blob == 0] if not blob.all() else colours[blob > 0], axis=0)
    return paper


def _hue(colours: Points, paper: Points) -> float | None:
    if colours.shape[1] == 1:
        return None
    # Pale paper shows the colour of the light.
    balanced = colours * (paper.max() / paper if paper.min() > 0.6 * paper.max() > 0 else 1)
    chroma = np.ptp(balanced, axis=1)
    colour = balanced[chroma >= np.median(chroma)].mean(axis=0)
    if np.ptp(colour) < max(20, 0.3 * colour.max()):
        return None
    return float(cv2.cvtColor(colour.reshape(1, 1, 3).astype(np.float32), cv2.COLOR_BGR2HSV)[0, 0, 0])


def arrow_direction(ink: Pixels) -> Points | None:
    """Where a shape points, if it is an arrow or a triangle: symmetric, and tapering to one end."""
    left, top, width, height = cv2.boundingRect((ink > 0.25 * ink.max()).view(np.uint8))
    if max(width, height) < 5:
        return None
    ink = np.pad(ink[top : top + height, left : left + width], 1)
    large = resized(ink.astype(np.float32), ARROW_SIZE / max(ink.shape))
    outlines, _ = cv2.findContours((large > 0.4 * large.max()).view(np.uint8), cv2.RETR_EXTERNAL, 1)
    outline = max(outlines, key=cv2.contourArea)
    shape = np.zeros(large.shape, np.uint8)
    cv2.drawContours(shape, [outline], -1, (1,), cv2.FILLED)
    is_a_letter = np.count_nonzero(large[shape == 0] > 0.4 * large.max()) > 0.3 * shape.sum()
    if shape.sum() < 40 or is_a_letter:
        return None
    points = np.argwhere(shape)[:, ::-1].astype(np.float32)
    points -= points.mean(axis=0)
    corners = cv2.approxPolyDP(cv2.convexHull(points), 0.06 * ARROW_SIZE, True)[:, 0]
    long_axis = np.linalg.eigh(points.T @ points)[1][:, 1]
    directions = [long_axis, -long_axis, *(corner / (np.hypot(*corner) + 1e-6) for corner in corners)]
    is_solid = (large[shape > 0] > 0.3 * large.max()).mean() > 0.96  # a hollow triangle is the letter A
    fits = [_arrow_fit(points, direction, HEADS + (1.0,) * bool(is_solid)) for direction in directions]
    best = int(np.argmax(fits))
    opposed = [fit for fit, other in zip(fits, directions, strict=True) if other @ directions[best] < -0.9]
    if fits[best] < ARROW_FIT or fits[best] < max(opposed, default=0) + 0.06:
        return None
    # A triangle points three ways; it is drawn to point along the page.
    level = [i for i, fit in enumerate(fits) if fit > fits[best] - 0.08]
    return np.asarray(
        directions[max(level, key=lambda i: round(np.abs(directions[i]).max(), 1) + fits[i] / 10)]
    )


def _arrow_fit(points: Points, direction: Points, heads: tuple[float, ...]) -> float:
    """The overlap of the shape with the best of a family of arrows: a triangular head on an even shaft."""
    along, across = points @ direction, np.abs(points @ (-direction[1], direction[0]))
    behind = along.max() - along + 0.5
    length, half_width = behind.max(), across.max() + 0.5
    best = 0.0
    for head in length * np.array(heads):
        on_shaft = behind > head
        shaft = on_shaft.sum() / (2 * (length - head)) if head < length else 0
        if shaft > 0.65 * half_width:
            continue
        covered = np.where(on_shaft, across <= shaft + 0.5, across <= half_width * behind / head + 0.5).sum()
        area = head * half_width + 2 * shaft * (length - head)
        best = max(best, covered / (len(points) + max(area - covered, 0)))
    return best
