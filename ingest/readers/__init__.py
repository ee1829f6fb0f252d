"""Readers: files of any supported format in, threads and curated entries out."""

from pathlib import Path

from ingest.readers.files import read_paths

STARTER_PACK = Path(__file__).parent.parent / "starter.yaml"

__all__ = ["STARTER_PACK", "read_paths"]
