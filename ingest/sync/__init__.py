"""Keeps a knowledge base current with live Discourse forums and GitHub repositories."""

from ingest.sync.background import BackgroundSync, parse_interval
from ingest.sync.run import run_sync

__all__ = ["BackgroundSync", "parse_interval", "run_sync"]
