import os

PAGE = "<html lang=en><title>Shop</title><main><h1>Shop</h1><img id=logo src=/logo width=9 height=9><div id=box style='width: 40px; height: 20px'></div><form method=post><button>Filter</button></form></main>"


def test_an_audit_finds_a_missing_alt_and_exactly_what_changed(cli, site, tmp_path):
    def browse(verb, body=None, **query):
        return cli.client.request("POST", f"/api/browse/{verb}", body, page="audit", **query)

    browse("act", {"action": {"op": "navigate", "url": site.add("/", PAGE)}})
    baseline = browse("snap", path=tmp_path / "before.png")["path"]
    report = cli.json("browse", "audit", "--page", "audit", "--baseline", baseline, env={"PATH": os.devnull})
    assert [(one["id"], one["selectors"]) for one in report["accessibility"]["violations"]] == [
        ("image-alt", ["#logo"])
    ]
    assert report["load"]["load_ms"] >= report["load"]["first_byte_ms"] > 0 and report["load"]["requests"] >= 2
    assert report["visual"]["changed_pixels"] == 0 and "not installed" in report["lighthouse"]["skipped"]

    browse("act", {"action": {"op": "click", "target": {"text": "Filter"}}})
    browse("act", {"action": {"op": "hover", "target": {"css": "h1"}}})
    browse("act", {"action": {"op": "evaluate", "code": "box.style.background = 'navy'"}})
    text = cli("browse", "audit", "--page", "audit", "--baseline", baseline).stdout
    assert "Visual: 800 pixels changed" in text and "could repeat a form" in text
    assert "not a PNG" in cli.json("browse", "audit", "--page", "audit", "--baseline", __file__, code=2)["error"]
    browse("close")
