import json
import re

import httpx

UPSTREAM = (
    "get /api/status",
    "get /api/hands",
    "post /api/hands/{}/activate",
    "post /api/approvals/{}/approve",
    "post /api/schedules/{}/run",
    "get /api/sessions",
    "get /api/usage",
    "get /api/tasks/{}/events",
)


def test_the_document_is_whole_and_true_about_the_token(cli):
    document = cli.client.get("/openapi.json")
    operations = {(method, path): one for path, methods in document["paths"].items() for method, one in methods.items()}
    assert set(UPSTREAM) <= {f"{method} {re.sub(r'{.*?}', '{}', path)}" for method, path in operations}
    assert (
        set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(document)))
        <= document["components"]["schemas"].keys()
    )
    assert document["components"]["securitySchemes"]["token"]["scheme"] == "bearer"
    with httpx.Client(base_url=cli.url, trust_env=False) as stranger:
        for (method, path), operation in operations.items():
            if method == "get":
                reply = stranger.get(re.sub(r"{.*?}", "browser", path))
                assert (reply.status_code == 401) == bool(operation.get("security", document["security"])), path
            assert "Failure" in json.dumps(operation["responses"]["default"])
