"""Records, store, indexes and search."""
