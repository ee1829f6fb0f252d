"""Turn a thread into incident records."""

from ingest.extract.incidents import extract
from ingest.extract.secrets import redact_thread

__all__ = ["extract", "redact_thread"]
