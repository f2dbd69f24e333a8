"""Who gets in, and to what. Everything here stays on loopback."""

import os
import signal
import socket
import subprocess
import sys
import threading

import cv2
import numpy as np
import pytest
from serving import Client

from mazevision.cli import main
from mazevision.formats.saved_fixes import DATA_FOLDER
from mazevision.web.server import Server

NETWORK_ADDRESS = "192.168.1.20"  # only ever a label on a loopback socket
PATHS = ["/", "/js/main.js", "/api/changes/0", "/api/pages/1-1/picture", "/nothing"]


@pytest.mark.parametrize("token", ["", "guess", "é"])
def test_every_request_needs_the_token(server, token):
    assert {server.ask("GET", path, token=token).status for path in PATHS} == {403}
    assert server.ask("POST", "/api/files", b"#", token=token).status == 403
    assert not server.pages()


def test_the_token_is_not_enough_with_another_host_or_origin(server):
    port = server.host.rpartition(":")[2]

    def status(**headers):
        return server.ask("GET", "/", headers=headers).status

    assert status() == status(Host=f"localhost:{port}") == status(Origin=f"http://{server.host}") == 200
    assert status(Host=f"mazes.example:{port}") == status(Host="127.0.0.1:1") == 403
    assert status(Origin="http://127.0.0.1:1") == status(Origin="null") == 403


@pytest.mark.parametrize("path", ["/../api.py", "/%2e%2e/api.py", "/api/pages/..%2F..%2Fapi.py/picture"])
def test_only_the_pages_own_files_are_served(server, path):
    assert server.ask("GET", path).status == 404


@pytest.fixture
def serve(monkeypatch, tmp_path):
    """Run the command with every socket on loopback, whatever it asks for, and visit its addresses."""
    ports, statuses, visits = {}, {}, []

    class Labelled(socket.socket):
        def getsockname(self):
            return self.label

    def create_server(address):
        listener = Labelled()
        listener.bind(("127.0.0.1", 0))
        listener.listen()
        port = socket.socket.getsockname(listener)[1]
        listener.label = address[0], address[1] or port
        ports["{}:{}".format(*listener.label)] = port
        return listener

    run = Server.run_until_stopped

    def visit_and_stop(server):
        thread = threading.Thread(target=run, args=[server])
        thread.start()
        try:
            for client in map(Relabelled, server.addresses):
                statuses[client.address] = [
                    client.ask("GET", "/", token=t).status for t in (client.token, "")
                ]
            for visit in visits:
                visit(*map(Relabelled, server.addresses))
        finally:
            server.should_exit = True
            thread.join()

    class Relabelled(Client):
        def __init__(self, address):
            super().__init__(address)
            self.label, self.host = self.host, f"127.0.0.1:{ports[self.host]}"

        def ask(self, method, path, body=None, **query):
            return super().ask(method, path, body, {"Host": self.label}, **query)

    def serve(*options, visit=None):
        visits[:] = [visit] if visit else []
        ports.clear()
        assert main(["serve", "--no-open", *options]) == 0
        return [host.partition(":")[0] for host in ports], statuses

    monkeypatch.setenv(DATA_FOLDER, str(tmp_path))
    monkeypatch.setattr("mazevision.web.sockets.network_address", lambda: NETWORK_ADDRESS)
    monkeypatch.setattr(socket, "create_server", create_server)
    monkeypatch.setattr(Server, "run_until_stopped", visit_and_stop)
    return serve


def test_unshared_it_listens_on_loopback_alone_and_prints_the_address_first(serve, capsys):
    listened, statuses = serve()
    assert listened == ["127.0.0.1"]
    assert statuses == {capsys.readouterr().out.splitlines()[0]: [200, 403]}


def test_shared_its_code_holds_an_address_that_lets_a_phone_in(serve, capsys):
    listened, statuses = serve("--share")
    lines = [line for line in capsys.readouterr().out.splitlines() if line and set(line) <= set(" ▀▄█")]
    lit = np.array([[glyph in half for glyph in line] for line in lines for half in ("▀█", "▄█")])
    scanned, _, _ = cv2.QRCodeDetectorAruco().detectAndDecode((lit * np.uint8(255)).repeat(8, 0).repeat(8, 1))
    assert listened == ["127.0.0.1", NETWORK_ADDRESS]
    assert scanned.startswith(f"http://{NETWORK_ADDRESS}:") and statuses[scanned] == [200, 403]


def test_a_guest_has_a_new_token_and_sees_nothing_of_earlier_runs_until_the_computer_allows_it(serve):
    tokens = []

    def names(client):
        return [page["name"] for page in client.ask("GET", "/api/changes/0").json()["changed"]]

    def first(own, guest):
        tokens.extend([own.token, guest.token])
        guest.ask("POST", "/api/files", name="ann.jpg", role="pupil", lost="")

    def second(own, guest):
        assert own.token == tokens[0] and guest.token not in tokens
        assert {guest.ask("GET", "/", token=token).status for token in tokens} == {403}
        guest.ask("POST", "/api/files", name="ben.jpg", role="pupil", lost="")
        assert (names(own), names(guest)) == (["ann.jpg", "ben.jpg"], ["ben.jpg"])
        assert b"ann" not in guest.ask("GET", "/api/marks.csv").body
        assert guest.ask("GET", "/api/changes/0").json()["facts"]["folder"] is None
        assert (
            guest.ask("GET", "/api/pages/1-1/thumbnail").status == guest.change("1", pupil="A").status == 423
        )
        assert guest.ask("PUT", "/api/earlier").status == guest.ask("DELETE", "/api/pages").status == 400
        own.ask("PUT", "/api/earlier")
        assert names(guest) == ["ann.jpg", "ben.jpg"]

    serve("--share", visit=first)
    serve("--share", visit=second)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("stop", ["SIGTERM", "SIGHUP"])
def test_it_stops_cleanly(stop, tmp_path):
    with subprocess.Popen(
        [sys.executable, "-m", "mazevision", "serve", "--no-open"],
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"TMPDIR": str(tmp_path), DATA_FOLDER: str(tmp_path / "data")},
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),  # the tests may run under nohup
    ) as server:
        try:
            Client(server.stdout.readline().strip()).ask("POST", "/api/files", b"#####", name="maze.txt")
        finally:
            server.send_signal(signal.Signals[stop])
    assert server.returncode == 0 and [path.name for path in tmp_path.iterdir()] == ["data"]


def test_a_port_in_use_gets_a_sentence(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--no-open", "--port", str(taken.getsockname()[1])]) == 2
    assert "Choose another --port" in capsys.readouterr().err


def test_other_commands_do_not_import_the_server():
    script = "import sys; from mazevision.cli import main; main(['generate']); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()
    assert "mazevision.cli" in modules and not {"starlette", "uvicorn", "segno"} & set(modules)
