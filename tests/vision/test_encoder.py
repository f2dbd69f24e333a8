"""The encoder: where it comes from, what happens without it, and that it is run as its makers run it."""

import hashlib
import json
import os
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest
from evaluation.shipped import networks_digest
from known_pages import kinds, plans
from known_pages.sheet import Sheet
from PIL import Image

import mazevision
from mazevision.vision.nets import context, download
from mazevision.vision.nets.context import CELL, Context
from mazevision.vision.nets.encoder import tokens_of
from mazevision.vision.view import View

WEIGHTS = b"stands in for the weights"
# The hub's client reads its settings as it is imported, so each run is a process, with the stand-in's digest.
RUN = """
import sys
from mazevision.cli import main
from mazevision.vision.nets import download
download.SHA256, download.PATIENCE = sys.argv[1], 1
sys.exit(main(sys.argv[2:]))
"""


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append((self.command, self.path, dict(self.headers)))
        self.send_response(200)
        self.send_header("X-Repo-Commit", download.REVISION)
        self.send_header("ETag", hashlib.sha256(self.server.body).hexdigest())
        self.send_header("Content-Length", str(len(self.server.body)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests, server.body = [], WEIGHTS
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def started(port, *arguments, **settings):
    own = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("HF_", download.MODELS_FOLDER))
    }
    own |= {
        "HF_HOME": str(Path("home").absolute()),
        "HF_ENDPOINT": f"http://127.0.0.1:{port}",
        "NO_PROXY": "127.0.0.1",
    }
    command = [sys.executable, "-c", RUN, hashlib.sha256(WEIGHTS).hexdigest(), *arguments]
    return subprocess.Popen(
        command, env=own | settings, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def run(port, *arguments, **settings):
    process = started(port, *arguments, **settings)
    out, err = process.communicate(timeout=60)
    return process.returncode, out, err


@pytest.fixture
def weights(needs_encoder):
    return download.encoder_weights()


@pytest.fixture
def hard_page():
    """A maze that no look can settle, since it has a third opening."""
    sheet = Sheet((400, 400))
    sheet.maze(plans.carve(plans.squares(7, 7), 1).opened_at((7, 1.5)), (60, 60, 340, 340))
    Image.fromarray(sheet.page().pixels).save("hard.png")


def test_two_runs_at_once_fetch_the_pinned_revision_once_and_send_no_token(hub):
    runs = [started(hub.server_port, "download", HF_TOKEN="hf_private") for _ in range(2)]
    errors = "".join(each.communicate(timeout=60)[1] for each in runs)
    assert [each.returncode for each in runs] == [0, 0]
    assert (
        errors.count(
            f"Fetching the encoder facebook/dinov2-small (88 MB) from http://127.0.0.1:{hub.server_port}"
        )
        == 1
    )
    fetched = [path for method, path, _ in hub.requests if method == "GET" and path.endswith(download.FILE)]
    assert fetched == [f"/facebook/dinov2-small/resolve/{download.REVISION}/model.safetensors"]
    assert "hf_private" not in str(hub.requests)


def test_a_folder_keeps_its_own_files_and_a_damaged_copy_is_fetched_again(hub, put):
    put("models/model.safetensors", "models/dinov2-small/model.safetensors", data="something else")
    status, out, err = run(hub.server_port, "download", "models")
    assert (status, "MAZEVISION_MODELS" in out) == (0, True), err
    assert Path("models/model.safetensors").read_text() == "something else"
    assert Path("models/dinov2-small/model.safetensors").read_bytes() == WEIGHTS


def test_another_file_than_the_pinned_one_is_refused(hub):
    hub.body = b"tampered with"
    status, _, err = run(hub.server_port, "download")
    assert (status, "not the expected file" in err, "Traceback" in err) == (3, True, False)


@pytest.mark.parametrize("setting", [{"HF_HUB_OFFLINE": "1"}, {"MAZEVISION_MODELS": "empty"}])
def test_offline_a_hard_page_is_answered_with_a_notice_and_nothing_is_asked_of_the_hub(
    hub, hard_page, setting
):
    Image.fromarray(kinds.printed(1).pixels).save("clean.png")
    _, out, _ = run(hub.server_port, "solve", "--json", "--jobs=1", "clean.png", "hard.png", **setting)
    clean, hard = map(json.loads, out.splitlines())
    assert (clean["notice"], hub.requests) == (None, [])
    assert hard["mazes"][0]["path"]
    assert "needed the encoder" in hard["notice"]
    assert next(iter(setting)) in hard["notice"]


def test_a_hub_that_never_answers_costs_the_page_only_the_encoder(hard_page):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        _, out, _ = run(silent.getsockname()[1], "solve", "--json", "hard.png")
    assert json.loads(out)["mazes"][0]["path"]
    assert "could not be fetched" in json.loads(out)["notice"]


def test_with_the_encoder_a_hard_page_has_no_notice(weights, hard_page):
    result = mazevision.solve("hard.png")
    assert (result.notice, bool(result.mazes[0].path)) == (None, True)


def test_the_tokens_are_those_of_the_makers_own_code(weights):
    pixels = np.random.default_rng(0).integers(0, 256, (3 * 14, 4 * 14, 3), np.uint8)
    # From transformers' Dinov2Model: the layer-normed hidden states after blocks 7 and 12.
    wanted = [-0.083, -0.258, 0.253, -0.08, -0.087, -0.12]
    assert tokens_of(weights, pixels, 4, 3)[::128, 1, 2] == pytest.approx(wanted, abs=0.005)


def test_a_lone_maze_in_doubt_gets_one_pass_of_the_encoder_over_itself_alone(weights, monkeypatch):
    sheet, seen = Sheet((1200, 400)), []
    sheet.maze(plans.carve(plans.squares(7, 7), 1).opened_at((7, 1.5)), (60, 60, 340, 340))
    monkeypatch.setattr(context, "tokens_of", lambda *given: seen.append(given[2:]) or tokens_of(*given))
    assert len(mazevision.solve(sheet.page().pixels).mazes) == 1
    ((columns, rows),) = seen
    assert columns < 1.5 * rows


def test_a_context_is_sampled_at_the_middles_of_a_views_cells():
    xs = 100 + 20 * (np.arange(10, dtype=np.float32) + 0.5)  # each token holds its own place on the page
    tokens = Context(np.tile(xs, (1, 4, 1)), np.array([100.0, 0]), np.array([200.0, 80]))
    view = View(np.zeros((32, 64), np.uint8), np.array([120.0, 0]), np.array([2.0, 2]))
    assert tokens.planes_under(view, 2, 4)[0, 1] == pytest.approx(120 + 2 * CELL * (np.arange(4) + 0.5))


def test_the_fitted_weights_belong_to_the_shipped_networks():
    fitted = json.loads(files("mazevision.decide").joinpath("weights.json").read_text())
    assert fitted["networks"] == networks_digest()
