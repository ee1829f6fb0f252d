"""Reading text: markup, logs, environments and secrets."""
