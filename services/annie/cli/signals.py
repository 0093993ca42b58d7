"""Ending a command in good order."""

import signal
import sys
import threading


def clean_up_when_ended() -> None:
    """Python's own answer to a signal would leave drafts and scratch homes behind."""
    if threading.current_thread() is threading.main_thread():
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) is not signal.SIG_IGN:  # As under `nohup`.
                signal.signal(number, lambda number, _: sys.exit(128 + number))
