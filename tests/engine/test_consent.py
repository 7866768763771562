import pytest

BANNER = """<h1>Shop</h1><div id=b style="position:fixed;bottom:0">We use cookies.
    <button onclick="document.title='accepted'">Accept all</button><button onclick="document.title='declined'; b.remove()">%s</button></div>"""


@pytest.mark.parametrize("label", ["Reject all", "Alle ablehnen", "Continuer sans accepter", "Only necessary cookies"])
async def test_a_banner_is_declined_before_the_page_is_shown(page, label):
    outcome = await page.open(BANNER % label)

    assert (outcome.title, outcome.changes) == ("declined", 'A cookie banner was declined.\n- heading "Shop"')


async def test_a_vendor_s_banner_is_declined_by_its_rule(page, monkeypatch):
    monkeypatch.setattr("openfang.web.engine.consent._RULES_SECONDS", 25)  # a busy machine must not decide it
    outcome = await page.open("""<h1>Shop</h1>
        <div class="cky-consent-container" style="position:fixed;top:50px">Evästeet ja cookies
        <button data-cky-tag="reject-button" onclick="document.title='declined'; this.parentNode.remove()">Hylkää</button></div>""")

    assert outcome.title == "declined"


@pytest.mark.parametrize(
    "html",
    [
        BANNER % "Reject and subscribe",
        "<div class=cookie-card>Chocolate cookies, offered by Ada <button onclick=\"document.title='declined'\">Decline</button></div>",
    ],
)
async def test_nothing_else_is_pressed(page, html):
    assert (await page.open(html)).title == ""
