"""The web page: static files that get all their data from the REST API."""

from service.web.routes import router

__all__ = ["router"]
