"""What a line of a Python traceback is, given the lines before it."""

import re

_LOGGED_FRAME = re.compile(r'([^"]{0,200}[\]:|)-]) {1,20}File "[^"]{1,400}", line \d{1,6}, in \S+')
_STATEMENT = re.compile(
    r"(?:raise|return|assert|import|from|with|if|for|await|yield) |[\w.]{1,80}\(|f?[\"']"
    r"|[\w.,() ]{1,80} = "
)
_DIGITS_ALIKE = str.maketrans("123456789", "0" * 9)


class Tracebacks:
    """Give it each message of a log in turn."""

    def __init__(self) -> None:
        self._logger = ""
        self._under_frame = False

    def without_logger(self, message: str) -> str:
        """A logger that prints its level before every line would make each one an error."""
        if self._logger and message[: len(self._logger)].translate(_DIGITS_ALIKE) == self._logger:
            return message[len(self._logger) :].strip()
        frame = ' File "' in message and _LOGGED_FRAME.fullmatch(message)
        if frame and "Traceback" not in frame[1]:
            self._logger = frame[1].translate(_DIGITS_ALIKE)
            return message[frame.end(1) :].strip()
        return message

    def is_source(self, message: str) -> bool:
        """Under a frame stands that line of the program. It may well say "error", but is none."""
        under_frame, self._under_frame = self._under_frame, message.startswith('File "')
        return under_frame and _STATEMENT.match(message) is not None
