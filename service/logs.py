"""Logging that cannot leak a paste."""

import logging
import traceback


def log_crash(error: BaseException) -> None:
    """Log where it happened and its type. Its message may quote the paste, so that is left out."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger("knownfix").error("unexpected %s\n%s", type(error).__name__, frames.rstrip())
