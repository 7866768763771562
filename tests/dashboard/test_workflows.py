import pytest
from playwright.async_api import expect

from openfang.system.files import write_atomically
from tests.support.dashboard import open_view
from tests.support.layouts import SIZES, assert_presentable, use_size

FILE = """# Mine.
request = "Look up the weather"

[parameters]
city = "Oslo"
day = "{{today|%d.%m.}}"

[[steps]]
do = "navigate"
url = "URL?city={{city|url}}"

[[steps]]
do = "read_value"
label = "Forecast"
"""


@pytest.fixture
def file(daemon, site):
    url = site.add("/weather", lambda request: f"<p>Forecast: rain in {request.query['city']}</p>")
    path = daemon.home.workflows / "weather.toml"
    write_atomically(path, FILE.replace("URL", url))
    yield path
    path.unlink(missing_ok=True)


@pytest.mark.parametrize("size", SIZES)
async def test_a_workflow_is_read_run_with_a_value_scheduled_and_deleted(client, page, site, file, size):
    await use_size(page, size)
    await open_view(page, "workflows")
    await assert_presentable(page)
    await page.get_by_role("link", name="Look up the weather").click()
    await expect(page.locator(".plan p")).to_have_text([f"Open {site.url}/weather?city=city", 'Read "Forecast"'])

    await page.get_by_label("City").fill("São Paulo")
    await page.get_by_role("button", name="Run", exact=True).dblclick()
    await expect(page.locator(".result")).to_contain_text("rain in São Paulo")
    assert len(site.received("/weather", "GET")) == 1
    await assert_presentable(page)
    await page.get_by_label("Day").fill("next friday")
    await page.get_by_role("button", name="Save these values").click()
    await expect(page.locator(".toast")).to_have_text("Saved.")
    assert "# Mine." in file.read_text("utf-8") and 'city = "São Paulo"' in file.read_text("utf-8")
    assert 'day = "{{next friday|%d.%m.}}"' in file.read_text("utf-8")

    await page.get_by_role("button", name="Schedule", exact=True).click()
    await page.get_by_role("button", name="Schedule it").click()
    await expect(page.locator(".schedule h2")).to_have_text("Run the workflow weather")
    await page.get_by_role("link", name="Steps").click()
    await page.locator(".plan").wait_for()
    await page.get_by_role("button", name="Delete").click()
    await expect(page.get_by_role("dialog")).to_contain_text("1 schedule will fail")
    await page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    await expect(page.get_by_role("heading", name="Workflows")).to_be_visible()
    assert not file.exists()


async def test_an_edit_is_checked_and_a_broken_file_can_be_mended(page, file):
    good = file.read_text("utf-8")
    write_atomically(file, broken := good.replace('"Forecast"', "Forecast"))
    await open_view(page, "workflows/weather")
    await expect(page.locator("main .note.bad")).to_contain_text("line 14")
    await page.get_by_role("button", name="Edit").click()

    async def save(text):
        await page.get_by_label("The workflow's file").fill(text)
        await page.get_by_role("button", name="Save", exact=True).click()

    refused = {
        good.replace("read_value", "read_valeu"): "'read_valeu' is no action",
        good + '[[steps]]\ndo = "evaluate"\ncode = "1"': "cannot add or change a script",
        good.replace('city = "Oslo"', 'city = "Oslo"\npassword = "hunter2!"'): "vault",
    }
    for text, why in refused.items():
        await save(text)
        await expect(page.locator("dialog .note.bad")).to_contain_text(why)
    assert file.read_text("utf-8") == broken
    await assert_presentable(page)

    write_atomically(file, broken + "# Changed elsewhere.\n")
    await save(good)
    await expect(page.locator("dialog .note.bad")).to_contain_text("changed while you edited")
    write_atomically(file, broken)
    await save(good)
    await expect(page.locator(".plan li")).to_have_count(2)
    assert file.read_text("utf-8") == good
