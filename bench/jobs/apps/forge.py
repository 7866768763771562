"""Gitea. `gitea` and `git` are on the PATH. It refuses to run as root unless told that it may."""

import base64
import io
import zipfile

PASSWORD = "forge-pass-1"
REQUEST = """Sign in to {url} as dev. In the repository dev/billing, find the open issue labelled bug that is about a
timeout. Make the change that it asks for on a new branch fix-timeout, and open a pull request titled "Raise the
timeout" with the label bug. Comment on the issue with the pull request's number, and close it. Download the new branch
as a ZIP."""
SETTINGS = """
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = {url}
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[picture]
DISABLE_GRAVATAR = true
[cron.update_checker]
ENABLED = false
"""
CODE = "class Client:\n    retries = 3\n    timeout = 5\n\n    def url(self, path):\n        return f'/v1/{path}'\n"
ISSUES = [(f"Report {n} has a wrong column", "See the export.", "bug" if n % 3 else "idea") for n in range(24)]
ISSUES[2] = ("Uploads hit the timeout", "In client.py, set timeout to 30.", "bug")
ISSUES[20] = ("Make the timeout a setting", "Perhaps 60 by default.", "idea")


def repository(stage):
    return stage.client("/api/v1/repos/dev/billing", auth=("dev", PASSWORD))


def set_up(stage):
    (stage.folder / "app.ini").write_text(SETTINGS.format(port=stage.port, url=stage.url))
    gitea = ["gitea", "--work-path", stage.folder, "--config", stage.folder / "app.ini"]
    stage.run(*gitea, "migrate")
    stage.run(*gitea, "admin", "user", "create", "--username=dev", "--email=dev@example.com", "--password", PASSWORD)
    stage.serve(*gitea, "web")
    stage.client(auth=("dev", PASSWORD)).post("/api/v1/user/repos", json={"name": "billing", "auto_init": True})
    api = repository(stage)
    api.post("contents/client.py", json={"content": base64.b64encode(CODE.encode()).decode()}).raise_for_status()
    labels = {
        name: api.post("labels", json={"name": name, "color": "#cc3333"}).json()["id"] for name in ("bug", "idea")
    }
    for title, body, label in ISSUES:
        api.post("issues", json={"title": title, "body": body, "labels": [labels[label]]}).raise_for_status()


def check(stage, _answer):
    api, fixed = repository(stage), CODE.replace("= 5", "= 30")
    pulls = [
        (pull["title"], pull["head"]["ref"], [label["name"] for label in pull["labels"]])
        for pull in api.get("pulls").json()
    ]
    archive = stage.downloaded("*.zip")
    return {
        "the branch has just that change": api.get("raw/client.py", params={"ref": "fix-timeout"}).text == fixed,
        "the main branch is untouched": api.get("raw/client.py").text == CODE,
        "the pull request": pulls == [("Raise the timeout", "fix-timeout", ["bug"])],
        "the comment": ["25" in comment["body"] for comment in api.get("issues/3/comments").json()] == [True],
        "just that issue is closed": [i["number"] for i in api.get("issues", params={"state": "closed"}).json()] == [3],
        "the archive": bool(archive)
        and zipfile.ZipFile(io.BytesIO(archive)).read("billing/client.py") == fixed.encode(),
    }
