"""Readers: files of any supported format in, threads and curated entries out."""

from pathlib import Path

from ingest.readers.copies import keep_fuller
from ingest.readers.files import read_paths

STARTER_PACK = Path(__file__).parent.parent / "starter.yaml"

__all__ = ["STARTER_PACK", "keep_fuller", "read_paths"]
