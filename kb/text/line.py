"""One line of a log, as the reader hands it on."""

from dataclasses import dataclass

from kb.text.masks import stable_words
from kb.text.roles import Role


@dataclass(slots=True)
class Line:
    number: int
    """Where it first stands in the text, counted from 1."""
    text: str
    """As the program printed it, without wrapping."""
    words: list[str]
    masked: str
    role: Role
    count: int = 1
    is_source: bool = False
    """Whether it is a statement that a traceback quotes."""
    is_raised: bool = False
    """Whether it is the exception that ends a traceback."""
    is_chained: bool = False
    """Whether another exception was raised from it, or while it was handled."""
    is_link: bool = False
    """Whether it gives the cause of the error above, as after `Caused by:`."""
    is_explained: bool = False
    """Whether such a line gives its cause."""

    @classmethod
    def of(cls, number: int, text: str, role: Role = Role.PLAIN) -> "Line":
        words = stable_words(text)
        return cls(number, text, words, " ".join(words).lower(), role)

    def extend(self, text: str) -> None:
        """Add the rest of its message."""
        whole = Line.of(self.number, f"{self.text} {text}")
        self.text, self.words, self.masked = whole.text, whole.words, whole.masked
