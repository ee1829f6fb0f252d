"""The store: the one truth, from which the indexes are derived."""
