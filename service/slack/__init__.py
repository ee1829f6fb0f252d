"""The Slack app: a slash command, a message shortcut, and the buttons under their replies."""
