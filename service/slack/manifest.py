"""The manifest from which Slack creates the app."""

from typing import Any

from service.slack.replies import SHORTCUT


def manifest(site: str | None, command: str) -> dict[str, Any]:
    """For HTTP delivery to `site`, or for Socket Mode without one."""
    slash_command = {
        "command": command,
        "description": "Find the fix for an error",
        "usage_hint": "[an error, or the end of a log]",
        "should_escape": False,
    }
    interactivity: dict[str, Any] = {"is_enabled": True}
    if site:
        slash_command["url"] = interactivity["request_url"] = f"{site}/slack/events"
    shortcut = {
        "type": "message",
        "name": "Find a fix",
        "callback_id": SHORTCUT,
        "description": "Look up the error in this message",
    }
    return {
        "display_information": {
            "name": "knownfix",
            "description": "Paste an error, get the fix that worked.",
        },
        "features": {
            "bot_user": {"display_name": "knownfix"},
            "slash_commands": [slash_command],
            "shortcuts": [shortcut],
        },
        "oauth_config": {"scopes": {"bot": ["commands"]}},
        "settings": {"interactivity": interactivity, "socket_mode_enabled": not site},
    }
