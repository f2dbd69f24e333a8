"""`mazevision serve`."""

import sys
import threading
import webbrowser
from contextlib import suppress
from typing import Annotated

from typer import Argument, Option

from mazevision.batch.reports.wording import printable
from mazevision.cli.shared import inputs_at
from mazevision.errors import UsageError


def serve(
    paths: Annotated[
        list[str] | None,
        Argument(
            metavar="[PATH]...", help="Files or folders to open at once; their fixes are kept beside them."
        ),
    ] = None,
    port: Annotated[
        int | None,
        Option(metavar="N", min=0, max=65535, help="The port to listen on; by default, the last one."),
    ] = None,
    no_open: Annotated[bool, Option("--no-open", help="Only print the address; open no browser.")] = False,
    share: Annotated[
        bool, Option("--share", help="Also let in a phone on the same network, by a QR code.")
    ] = False,
) -> None:
    """Solve, fix, print and play mazes on a page in your browser.

    It runs on this computer until Ctrl-C, and opens where you left off.
    """
    from mazevision.web.server import open_server  # it would double the time of a bare --help

    if paths and "-" in paths:
        raise UsageError(
            "The page cannot read standard input. Name a file, or paste the picture into the page."
        )
    inputs_at(paths or [])  # to say what the folders' walk passes over
    with open_server(paths or [], port, share=share) as server:
        print(server.addresses[0], flush=True)
        if share:
            _print_qr_code(server.addresses[1])
        print(printable(f"Your pages and marks are kept in {server.folder}"), file=sys.stderr)
        print("Leave this running while you use the page. Ctrl-C stops it.", file=sys.stderr)
        if not no_open:  # some browsers return only when they are closed
            threading.Thread(target=webbrowser.open, args=server.addresses[:1], daemon=True).start()
        with suppress(KeyboardInterrupt):  # the usual way to end, so no failure
            server.run_until_stopped()


def _print_qr_code(address: str) -> None:
    import segno  # slow to import

    print(f"\nOn a phone in the same network, scan this code or open {address}\n")
    # Half blocks fit a small terminal, where it has them.
    segno.make_qr(address).terminal(compact=(sys.stdout.encoding or "").lower().startswith("utf"))
    print("\nAnyone on the network who has that address can see and change what is added in this run.")
    print("Earlier pages and marks are hidden from them, unless you allow it on the page.", flush=True)
