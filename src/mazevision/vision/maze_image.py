"""One maze as pixels: what finding it hands to the readers. Points are in the pixels of its view."""

from dataclasses import dataclass, field

import numpy as np

from mazevision.maze.graph import Floats, Pixels, Points
from mazevision.vision.view import View

SAME_PLACE = 1.5  # pitches between two openings or ends that are one


@dataclass(frozen=True, eq=False)
class EndMarker:
    """An arrow, dot, word or picture that may show an end."""

    centre: Points
    radius: float
    confidence: float  # 0 to 1
    hue: float | None  # degrees; None where it has no colour of its own
    direction: Points | None  # the unit vector along which an arrow points
    meaning: str = "other"  # one of signs.CLASSES


@dataclass(frozen=True, eq=False)
class Peaks:
    """Where the network sees openings and ends, on the page, with the chance of each."""

    points: Points
    opening: Floats
    start: Floats
    finish: Floats
    blur: float  # how far off a peak may be, in page pixels


@dataclass(frozen=True, eq=False)
class NetworkCues:
    """What the network says of a maze, apart from its walls."""

    maze_probability: float
    vagueness: float  # the share of the maze that the network calls neither wall nor floor
    near: Peaks  # in its close-up
    far: Peaks  # on the whole page
    has_context: bool = False  # the encoder was asked


@dataclass(frozen=True, eq=False)
class MazeImage:
    """The wall map of something that may be a maze, with its outline and its marks."""

    view: View
    wall: Pixels  # uint8; 128 and over is wall
    inside: Pixels  # uint8; 255 within the outline, and 0 outside
    pitch: float  # roughly, from one wall to the next
    marks: tuple[EndMarker, ...] = ()
    cut: Points = field(default_factory=lambda: np.empty((0, 2)))  # where the picture's edge cuts it off
    ink: Pixels | None = None  # uint8; how like the walls' colour each pixel of the page itself is
    network: NetworkCues | None = None
    crossing: Pixels | None = None  # uint8; bright along each corridor where it passes under another
