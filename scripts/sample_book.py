"""Make a 40-page book of mazes, with its list and pictures: python scripts/sample_book.py FOLDER"""

import csv
import math
import sys
from itertools import cycle
from pathlib import Path

import mazevision

INK = 'stroke="#222" stroke-width="3" stroke-linejoin="round" stroke-linecap="round"'
PUZZLES = 28  # with the title page, the solutions and two blank backs, that makes 40 pages


def disc(x: float, y: float, radius: float, fill: str) -> str:
    return oval(x, y, radius, radius, fill)


def oval(x: float, y: float, across: float, down: float, fill: str, turn: float = 0) -> str:
    place = f'transform="translate({x:.1f} {y:.1f}) rotate({turn})"'
    return f'<ellipse rx="{across}" ry="{down}" fill="{fill}" {place}/>'


def path(steps: str, fill: str = "none") -> str:
    return f'<path d="{steps}" fill="{fill}"/>'


def eye(x: float, y: float) -> str:
    return disc(x, y, 1.6, "#222")


PICTURES = {
    "bee": [
        oval(40, 28, 11, 18, "#e3f4ff", -25),
        oval(56, 27, 10, 17, "#e3f4ff", 20),
        path("M18 54L6 60L18 66", "#222"),
        oval(46, 60, 31, 22, "#ffd23c"),
        path("M30 42Q24 60 30 78L38 81Q32 60 38 39ZM48 38Q43 60 48 82L56 80Q51 60 56 39Z", "#222"),
        path("M74 42Q72 30 68 28M84 42Q88 32 93 31"),
        disc(78, 56, 16, "#ffd23c"),
        *(eye(x, 53) for x in (75, 85)),
        path("M75 62Q80 67 86 61"),
    ],
    "flower": [
        path("M50 56V97"),
        path("M50 92Q28 92 24 74Q44 72 50 92Q56 72 76 74Q72 92 50 92", "#69c36b"),
        *(
            disc(50 + 20 * math.sin(turn), 36 - 20 * math.cos(turn), 13, "#ff9ec4")
            for turn in (petal * math.tau / 6 for petal in range(6))
        ),
        disc(50, 36, 12, "#ffd23c"),
    ],
    "mouse": [
        path("M18 70Q2 66 8 52Q12 44 6 38"),
        disc(72, 36, 11, "#c9c9d2"),
        path("M16 76Q14 42 46 42Q72 42 94 68Q90 76 70 76Z", "#c9c9d2"),
        disc(56, 40, 13, "#c9c9d2"),
        oval(56, 40, 6, 6, "#ffc2d1"),
        eye(75, 60),
        disc(94, 68, 3, "#ff8fab"),
        *(oval(x, 78, 7, 3.5, "#ffc2d1") for x in (32, 62)),
    ],
    "cheese": [
        path("M6 50L66 22Q88 28 94 48Z", "#ffe58a"),
        path("M6 50L94 48V82L6 84Z", "#ffcf40"),
        *(disc(x, y, radius, "#e9a820") for x, y, radius in ((24, 66, 7), (52, 71, 5), (76, 63, 7))),
        oval(62, 38, 7, 3.5, "#e9a820"),
    ],
    "rocket": [
        path("M41 76Q40 90 50 98Q60 90 59 76Z", "#ffa62b"),
        path("M36 52Q18 62 20 84L38 73ZM64 52Q82 62 80 84L62 73Z", "#ef4b4b"),
        path("M50 3Q76 30 63 76H37Q24 30 50 3Z", "#f4f6fa"),
        path("M50 3Q59 12 63 23H37Q41 12 50 3Z", "#ef4b4b"),
        disc(50, 42, 9, "#7fd0ff"),
    ],
    "planet": [
        oval(50, 50, 47, 14, "#ffe08a", -18),
        oval(50, 50, 35, 7, "#fff", -18),
        path("M23 55A28 28 0 1 1 75 39Q56 54 23 55Z", "#b79bf0"),
        path("M31 70A28 28 0 0 0 77 55Q56 67 31 70Z", "#b79bf0"),
        disc(44, 35, 4, "#9576dd"),
    ],
    "rabbit": [
        *(oval(x, 26, 9, 23, "#fff", turn) for x, turn in ((37, -10), (63, 10))),
        *(oval(x, 26, 3, 14, "#ffc2d1", turn) for x, turn in ((37, -10), (63, 10))),
        oval(50, 69, 31, 27, "#fff"),
        *(eye(x, 64) for x in (39, 61)),
        path("M46 71H54L50 76Z", "#ff8fab"),
        path("M41 81Q47 85 50 77Q53 85 59 81M28 74L11 71M28 80L13 85M72 74L89 71M72 80L87 85"),
    ],
    "carrot": [
        *(oval(x, y, 6, 16, "#69c36b", turn) for x, y, turn in ((66, 19, 5), (81, 34, 85), (78, 22, 45))),
        path("M10 92Q24 50 52 30Q72 28 71 48Q50 78 10 92Z", "#ff9430"),
        path("M42 42L50 50M30 58L37 65M56 62L50 57"),
    ],
}
SILHOUETTES = {
    "cat": "M22 4L35 16H47L60 4L63 30Q62 40 55 45Q74 58 73 80Q86 78 84 56Q90 46 97 55Q100 96 66 96H22"
    "Q12 66 28 45Q19 40 19 30Z",
    "fish": "M3 50Q22 20 44 20L56 8L62 27Q70 33 75 41L97 22Q89 50 97 78L75 59Q70 67 62 73"
    "L56 90L44 80Q22 80 3 50Z",
}
STORIES = [
    ("bee", "flower", ["Buzz to the flower", "A busy little bee", "Help the bee find the sweetest flower"]),
    ("mouse", "cheese", ["Who wants cheese?", "A midnight snack", "Quiet as a mouse"]),
    ("rocket", "planet", ["Blast off!", "Fly to the ringed planet", "Lost in space"]),
    ("rabbit", "carrot", ["Hop to the carrot", "A hungry rabbit", "Down the burrow"]),
]
SHAPES = "square", "round", "star", "heart", "hexagon", "cat.svg", "triangle", "round", "fish.svg"


def write_list(folder: Path) -> Path:
    """Write the pictures and the list, and return the list's path."""
    drawings = {name: f"<g {INK}>{''.join(parts)}</g>" for name, parts in PICTURES.items()}
    drawings |= {name: path(steps, "black") for name, steps in SILHOUETTES.items()}
    for name, drawing in drawings.items():
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-2 -2 104 104">{drawing}</svg>'
        (folder / f"{name}.svg").write_text(svg, encoding="utf-8")
    with (folder / "list.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["title", "shape", "start_picture", "end_picture"])
        for index, shape, (start, end, titles) in zip(range(PUZZLES), cycle(SHAPES), cycle(STORIES)):
            title = titles[index // len(STORIES) % len(titles)]
            table.writerow([title, shape, f"{start}.svg", f"{end}.svg"])
    return folder / "list.csv"


def make_book(folder: Path) -> Path:
    """Write the book, and return its path."""
    mazevision.generate_files(
        folder / "book.pdf",
        book=write_list(folder),
        paper="6x9in",
        level="easy-hard",
        title="My Big Book of Mazes",
        subtitle=f"{PUZZLES} puzzles, from easy to hard",
        solutions=True,
        seed=1,
    )
    return folder / "book.pdf"


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    print(make_book(Path(sys.argv[1])))
