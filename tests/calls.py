"""Short ways to call the HTTP API."""

TOKEN = "the-operators-token-in-tests"


def bearer(token):
    return {"authorization": f"Bearer {token}"}


def answer(response):
    assert response.is_success, response.text
    return response.json()


def refusal(response, status):
    assert (response.status_code, response.json().get("status")) == (status, status), response.text
    assert response.headers["content-type"] == "application/problem+json"
    return response.json()["detail"]


async def start(api, script="demo", **terms):
    return answer(await api.post("/sessions", json={"script": script, "lang": "en", **terms}))


def reply(api, view, text, headers=None, **more):
    body = {"text": text, "expected_revision": view["revision"], **more}
    return api.post(f"/sessions/{view['id']}/replies", json=body, headers=headers)


def upload(api, view, files, **more):
    parts = [("files", file) for file in files.items()]
    fields = {"expected_revision": view["revision"], **more}
    return api.post(f"/sessions/{view['id']}/files", files=parts, data=fields)


async def invited(api, script="demo", **terms):
    """The headers of a new respondent."""
    invitation = answer(await api.post("/invitations", json={"script": script, **terms}))
    return bearer(invitation["token"])
