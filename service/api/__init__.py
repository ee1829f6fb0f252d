"""The HTTP server: REST under /v1, with the page and Slack beside it."""

from service.api.app import create_app

__all__ = ["create_app"]
