"""Child processes that end with their parent, even if that is killed outright."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable


def end_with_parent(wait_for_parent: Callable[[], object] | None = None) -> None:
    """Call this in the child. One that `multiprocessing` did not start must say how to wait."""

    def watch() -> None:
        if wait_for_parent:
            wait_for_parent()
        elif parent := multiprocessing.parent_process():
            parent.join()
        else:
            return
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
    threading.Thread(target=watch, daemon=True).start()
