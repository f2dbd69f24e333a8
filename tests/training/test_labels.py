"""The training generator's labels, put in the network's place, lead to the generator's own route."""

import itertools

import cv2
import numpy as np
import pytest
from evaluation import pages
from training import stock, views
from training.pages import make_page

from mazevision import solve
from mazevision.vision import readings, scene
from mazevision.vision.find import by_network
from mazevision.vision.nets.page import COARSE, Maps
from mazevision.vision.view import Pyramid, square

PAGES, MOST_MISSED = 15, 3


@pytest.fixture(autouse=True)
def without_art_packages(monkeypatch):
    ball = cv2.circle(np.zeros((64, 64, 4), np.uint8), (32, 32), 31, (40, 120, 220, 255), cv2.FILLED)
    monkeypatch.setattr(stock, "picture", lambda dice: ball)
    monkeypatch.setattr(stock, "typefaces", lambda: ["sans"])


def perfect_network(page):
    """A stand-in for `predict_maps` that gives the page's labels as they lie in the view."""
    truth, whole = cv2.split(views.truth_of(page)), Pyramid(page.pixels).levels[0]

    def predict_maps(view, context=None, *, mirrored_too=False):
        step, planes = view.step.mean(), [view.warp_from(whole, plane) for plane in truth]
        # Widened first, or a thin wall would fall between the pixels of a coarser view.
        wall = view.warp_from(whole, cv2.dilate(truth[views.WALL], square(max(0, step - 1) / 2)))
        coarse = np.float32(planes)[:, ::COARSE, ::COARSE] / 255
        end, lean = coarse[views.END], (1 + np.sign(coarse[views.START] - coarse[views.FINISH])) / 2
        peaks = np.array([coarse[views.OPENING], end * lean, end * (1 - lean)])
        pitch = view.warp_from(whole, np.float32(page.pitch / step))[::COARSE, ::COARSE]
        return Maps(wall, planes[views.INSIDE], planes[views.MARK], planes[views.CROSSING], pitch, peaks)

    return predict_maps


def keyed_pages(monkeypatch):
    """Generated pages that have one maze, with just two ends and a route, each with its seed and its key."""
    for seed in itertools.count():
        page = make_page(seed, no_maze=0)
        monkeypatch.setattr(pages, "make_page", lambda _, page=page: page)
        if len(page.route_ends) == 2 and (made := pages.from_training(seed)) and len(made[1].mazes) == 1:
            yield seed, page, made[1]


def test_perfect_labels_give_the_right_route(monkeypatch):
    monkeypatch.setattr(scene, "ink_grids", lambda pyramid: ([], []))  # so that clean grids need labels too
    monkeypatch.setattr(readings, "why_no_encoder", lambda: "Labels need none.")
    missed = []
    for seed, page, key in itertools.islice(keyed_pages(monkeypatch), PAGES):
        monkeypatch.setattr(by_network, "predict_maps", perfect_network(page))
        lines = [np.array(maze.path) for maze in solve(page.pixels[..., ::-1]).mazes if maze.path]
        if not any(key.is_right(key.mazes[0], line[[0, -1]], line) for line in lines):
            missed.append((seed, page.kind))
    assert len(missed) <= MOST_MISSED, missed
