import hashlib
from itertools import pairwise
from random import Random

import networkx as nx
import numpy as np
import pytest
from PIL import Image, ImageDraw

import mazevision
from mazevision import ReadError, UsageError, generate
from mazevision.proof.maze import proof_maze
from mazevision.publish.recipe import LEVELS, SHAPES, parse_shape, recipe_for

TEXTURES = ("winding", "branching", "straight")


def turn_signs(a, b, c):
    (x, y), (u, v) = np.moveaxis(b - a, -1, 0), np.moveaxis(c - a, -1, 0)
    return np.sign(x * v - y * u)


@pytest.mark.parametrize("shape", ["round", "hexagon", "triangle", "star"])
@pytest.mark.parametrize("seed", range(4))
def test_the_walls_that_are_drawn_shut_all_but_the_passages(shape, seed):
    dice = Random(seed)
    rows, loops = dice.randint(5, 13), dice.choice([0, 3])
    maze = recipe_for(parse_shape(shape), rows, texture=dice.choice(TEXTURES), loops=loops).make(seed)
    graph, clean = maze.answer.graph, maze.clean
    passages = nx.Graph(graph.edges.tolist())
    assert nx.is_connected(passages) and len(passages) == len(graph.points)
    assert len(nx.cycle_basis(passages)) == loops
    assert maze.answer.solution.unique or loops

    # The two openings part the walls in two, and each loop cuts off one more piece, or a bare post.
    lines = [line[:: 3 if clean.is_curved else 1].round(4) + 0.0 for line in clean.walls]
    walls = nx.Graph(pair for line in lines for pair in pairwise(map(tuple, line.tolist())))
    assert nx.is_forest(walls) and 2 <= nx.number_connected_components(walls) <= 2 + loops
    (a, b), path = np.array(walls.edges).swapaxes(0, 1), np.array(maze.answer.solution.path)
    c, d = path[:-1, None], path[1:, None]
    assert not (
        (turn_signs(a, b, c) != turn_signs(a, b, d)) & (turn_signs(c, d, a) != turn_signs(c, d, b))
    ).any()
    corners = np.concatenate(lines)
    for point, _, outward, _ in clean.ends:  # on the outline, though a star's other points lie to the side
        ahead, aside = (corners - point) @ outward, (corners - point) @ (outward[::-1] * (1, -1))
        assert ahead[(np.abs(aside) < 1) | (shape != "star")].max() < 1.01


@pytest.mark.parametrize(
    ("options", "digest"),
    [
        ({"shape": "round", "rows": 11, "loops": 2}, "5acda918b1a5"),
        ({"shape": "hexagon", "level": "easy", "texture": "straight"}, "8309b01d841b"),
        ({"shape": "triangle", "level": "easy", "texture": "branching"}, "d9df801295b5"),
        ({"shape": "heart", "level": "medium"}, "b5eb7f3c693a"),
        ({"level": "easy"}, "a03a1312f1a5"),
    ],
)
def test_a_seed_gives_the_same_route_in_every_release(options, digest):
    path = np.rint(np.array(generate(seed=2024, **options).path) * 7.3).astype("<i4")
    assert hashlib.sha256(path.tobytes()).hexdigest()[:12] == digest


@pytest.mark.parametrize("shape", SHAPES)
def test_each_level_is_harder_than_the_last_whatever_the_texture(shape):
    recipes = [
        recipe_for(parse_shape(shape), level=level, texture=TEXTURES[index % 2])
        for index, level in enumerate(LEVELS)
    ]
    marks = [proof_maze(recipe.make(7).answer).measures.difficulty for recipe in recipes]
    assert all(later > earlier + 0.3 for earlier, later in pairwise(marks))


def cells_of(maze):
    return np.array([list(row) for row in maze.grid.tiles])[1::2, 1::2] == " "


@pytest.mark.parametrize(
    ("mode", "paper", "style"),
    [
        ("RGB", "white", {"fill": "black"}),
        ("RGB", "navy", {"fill": "white"}),
        ("RGB", "white", {"outline": "black", "width": 3}),
        ("RGB", "white", {"fill": "yellow", "outline": "black", "width": 8}),
        ("RGBA", (0, 0, 0, 0), {"fill": "green"}),
    ],
)
def test_a_silhouette_is_filled_with_cells_however_it_is_drawn(mode, paper, style):
    picture = Image.new(mode, (300, 300), paper)
    draw = ImageDraw.Draw(picture)
    draw.polygon([(50, 50), (150, 50), (150, 150), (250, 150), (250, 250), (50, 250)], **style)
    draw.rectangle((280, 10, 290, 20), fill="grey")  # a speck
    picture.save("shape.png")
    maze, expected = generate(10, shape="shape.png", seed=1), np.ones((10, 10), bool)
    expected[:5, 5:] = False
    assert np.array_equal(cells_of(maze), expected)
    assert maze.unique and (maze.grid.start, maze.grid.end) == ((1, 0), (19, 20))


def test_a_thick_ring_keeps_its_hole_and_is_entered_from_outside():
    picture = Image.new("L", (240, 240), 255)
    ImageDraw.Draw(picture).ellipse((20, 20, 220, 220), outline=0, width=55)
    picture.save("ring.png")
    maze = generate(15, shape="ring.png", seed=2)
    assert maze.unique and not cells_of(maze)[7, 7]
    (start_row, start_col), (end_row, end_col) = maze.grid.start, maze.grid.end
    assert set(maze.grid.tiles[start_row][:start_col] + maze.grid.tiles[end_row][end_col + 1 :]) <= {"#"}


@pytest.mark.parametrize(
    ("boxes", "message"),
    [
        ([], "is blank"),
        ([(10, 10, 80, 190), (120, 10, 190, 190)], "several shapes"),
        ([(10, 10, 60, 190), (140, 10, 190, 190), (10, 99, 190, 101)], "too fine for 20 rows"),
    ],
)
def test_a_picture_that_is_no_silhouette_is_explained(boxes, message):
    picture = Image.new("L", (200, 200), 255)
    for box in boxes:
        ImageDraw.Draw(picture).rectangle(box, 0)
    picture.save("shape.png")
    with pytest.raises(UsageError, match=message):
        generate(shape="shape.png")


def test_a_silhouette_is_no_text_and_is_never_overwritten(put):
    put("shape.txt", data="a heart")
    with pytest.raises(ReadError, match="is text"):
        generate(shape="shape.txt")
    picture = Image.new("L", (99, 99), 255)
    ImageDraw.Draw(picture).ellipse((9, 9, 90, 90), 0)
    picture.save("shape.png")
    with pytest.raises(UsageError, match="never overwritten"):
        mazevision.generate_files("shape.png", shape="shape.png")
