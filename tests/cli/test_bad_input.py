import subprocess

import pytest

from openfang.cli.main import main


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        (["chat", "browser", "-m", " "], 2, "The message is empty"),
        (["chat", "browser"], 2, "The message is empty"),
        (["chat", "nobody", "-m", "hi"], 2, "There is no hand 'nobody'"),
        (["chat", "browser", "--profile", "../x", "-m", "hi"], 2, "profile"),
        (["chta"], 2, "Did you mean chat"),
        (["hand", "activate", "browser", "--settings", "speed=9"], 2, "unknown setting 'speed'"),
        (["hand", "config", "browser", "--set", "headless=maybe"], 2, "must be true or false"),
        (["approvals", "approve", "nope"], 1, "There is no approval 'nope'"),
        (["tasks", "get"], 2, "required: ID"),
        (["memory", "set", "browser", "password", "hunter2"], 2, "vault"),
    ],
)
def test_the_error_names_the_cause(cli, words, code, message):
    reply = cli.json(*words, code=code)
    assert reply["ok"] is False and message in reply["error"]


def test_a_bad_url(cli):
    (result,) = cli.json("chat", "browser", "--session", "bad-url", "-m", "Open http://[nope", code=1)
    assert "address" in result["error"]


def test_no_browser(cli):
    done = cli(
        "chat",
        "browser",
        "--profile",
        "none",
        "--session",
        "none",
        "-m",
        "Open localhost:9",
        env={"OPENFANG_BROWSER": "/no/chrome"},
    )
    assert done.returncode and "/no/chrome" in done.stdout and "OPENFANG_BROWSER" in done.stdout


def test_a_busy_port_gets_no_token(fresh_cli, site):
    site.add("/api/health", {"ok": True, "proof": "guess", "version": "0.1.0"})
    fresh_cli.home.data.mkdir(parents=True)
    fresh_cli.home.token_file.write_text("the-token")
    reply = fresh_cli.json("tasks", "list", code=2, env={"OPENFANG_PORT": str(site.server_port)})
    assert f"Port {site.server_port}" in reply["error"] and "OPENFANG_PORT" in reply["error"]
    assert [set(request.headers) for request in site.requests] == [{"host"}]


def test_doctor_points_at_broken_toml_and_passes_once_it_is_mended(command, home):
    command("init")
    example = home.config_file.read_text()
    home.config_file.write_text("\ntimezone = Berlin")
    assert "config.toml, line 2" in command("doctor", code=1)["checks"][0]["detail"]
    home.config_file.write_text(example)
    assert [check["ok"] for check in command("doctor")["checks"]] == [True] * 7


def test_bash_completes_verbs(capsys):
    assert main(["completion", "bash"]) == 0
    script = (
        capsys.readouterr().out
        + '\nCOMP_WORDS=(openfang approvals ap); COMP_CWORD=2; _openfang; echo "${COMPREPLY[@]}"'
    )
    assert subprocess.run(["bash", "-c", script], capture_output=True, text=True).stdout == "approve\n"


def test_piped_text_has_a_limit(cli):
    assert "larger than 1,000,000 bytes" in cli.json("chat", "browser", stdin="a\n" * 600_000, code=2)["error"]
