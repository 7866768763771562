from tests.support.model import call


def test_a_model_does_the_first_row_and_the_next_replays_it(cli, model, site, tmp_path):
    site.add("/sent", "<h1>Thank you</h1>")
    url = site.add(
        "/", "<form method=post action=/sent><label>Badge <input name=b></label><button>Send</button></form>"
    )
    (rows := tmp_path / "rows.csv").write_text("who\nAda\nBo\n")
    model.script = [call("fill_form", values={"Badge": "Ada"}), "Sent."]

    cli.json("run", "Request a badge", "--url", url, "--each", rows, env=model.env)

    assert ([sent.form["b"] for sent in site.received("/sent")], len(model.asked)) == (["Ada", "Bo"], 2)
