from http import HTTPStatus


def cause(response, status):
    """The detail of a problem, which must have that status and the one format."""
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    body = response.json()
    detail = body.pop("detail")
    assert body == {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status}
    return detail


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def forwarded_for(address):
    """What a proxy on the server's own machine adds for a client elsewhere."""
    return {"X-Forwarded-For": address}


def found(response):
    assert response.status_code == 200, response.text
    return [result["incident"]["id"] for result in response.json()["results"]]
