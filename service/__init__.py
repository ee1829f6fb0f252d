"""The doors: CLI, REST, web page and Slack."""
