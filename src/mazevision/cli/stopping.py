"""Making every request to stop clean up as Ctrl-C does: workers, partial files and uploads."""

import signal
import sys
import time

CTRL_C_EVENT = 0
WINDOWS_GRACE = 5  # seconds that Windows allows a program whose console is closed


def clean_up_when_stopped() -> None:
    """Make each request to stop act as Ctrl-C, by way of SIGTERM, which the web server handles itself."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_on_console_event, True)
    elif signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:  # the terminal is closed; not under nohup
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


if sys.platform == "win32":
    import ctypes

    @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)
    def _on_console_event(event: int) -> bool:
        """Return whether the event was handled. Windows ends the process as soon as this returns."""
        if event == CTRL_C_EVENT:
            return False
        signal.raise_signal(signal.SIGTERM)
        time.sleep(WINDOWS_GRACE)  # in a thread of its own, while the main one cleans up and exits
        return True
