import re

import pytest


@pytest.mark.parametrize("path", ["/", "/browse", "/incidents/0123456789abcde"])
def test_the_page_is_served_under_a_strict_policy(server, path):
    response = server.client.get(path)
    policy = response.headers["content-security-policy"]
    assert response.headers["content-type"].startswith("text/html")
    assert "default-src 'none'" in policy
    assert "trusted-types 'none'" in policy
    assert not re.search(r"unsafe|https?:|\*", policy)


def test_every_file_that_the_page_names_is_served_from_the_package(server):
    wanted, served = set(re.findall(r'"/static/([^"]+)"', server.client.get("/").text)), set()
    while wanted - served:
        name = min(wanted - served)
        response = server.client.get(f"/static/{name}")
        assert response.status_code == 200
        served.add(name)
        wanted.update(re.findall(r'from "\./([^"]+)"', response.text))
    assert {"app.js", "dom.js", "base.css"} <= served


@pytest.mark.parametrize("name", ["missing.js", "..%2Froutes.py"])
def test_no_other_file_is_served(server, name):
    assert server.client.get(f"/static/{name}").status_code == 404
