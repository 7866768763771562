import json

from tests.support.waiting import eventually


async def test_the_log_holds_requests_and_answers_but_no_secrets(page, site, tmp_path):
    site.add("/api", {"items": ["mug"], "access_token": "hush1"})
    await page.open("Shop")
    await page.tab.start_request_log(tmp_path / "log", lambda text: text.replace("hush2", "{{vault:X}}"))

    await page.js("""await fetch('/api?q=mug&api_key=hush3', {method: 'POST', headers: {Authorization: 'Bearer hush4'},
        body: JSON.stringify({note: 'hush2', user: {password: 'hush5'}, n: '4242 4242 4242 4242', size: 9})}).then(r => r.text())""")
    await page.tab.stop_request_log()

    text = (tmp_path / "log").read_text()
    [entry] = [entry for entry in map(json.loads, text.splitlines()) if entry["method"] == "POST"]
    assert (json.loads(entry["body"])["size"], json.loads(entry["response"])["items"]) == (9, ["mug"])
    assert "q=mug" in entry["url"]
    assert "hush" not in text
    assert "4242 " not in text


async def test_a_judge_sees_frames_pop_ups_and_workers_and_its_no_keeps_the_page(page, site):
    post = "fetch('{0}/pay', {{method: 'POST', body: '{1}'}}).catch(() => {{}})".format
    site.add("/frame", f"<script>{post('', 'frame')}</script>")
    await page.open("""<input aria-label=Name><form method=post action=/pay><button name=from value=form>Send</button>
        <button name=from value=popup formtarget=_blank>Pop</button></form>""")
    refused = []
    page.tab.request_judge = lambda request: request.method == "GET" or bool(refused.append(request.body))

    await page.fill("Name", "Ada")
    await page.click("Send")
    await page.click("Pop")
    await page.js(f"""new Worker(URL.createObjectURL(new Blob([`{post(site.url, "worker")}`])));
        document.body.append(Object.assign(document.createElement('iframe'), {{src: '{site.other_origin}/frame'}}))""")
    await eventually(lambda: len(refused) == 4)

    assert sorted(refused) == ["frame", "from=form", "from=popup", "worker"]
    assert site.received("/pay") == []
    assert "Ada" in await page.tab.observe()
