"""Readers, extraction and sync."""
