"""The indexes. Both follow the store's change log, and can be deleted at any time."""
