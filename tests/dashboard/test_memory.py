import pytest
from playwright.async_api import expect

from tests.support.dashboard import open_view, say
from tests.support.layouts import SIZES, assert_presentable, use_size


@pytest.mark.parametrize("size", SIZES)
async def test_memory_is_searched_edited_replaced_only_after_asking_and_forgotten(client, page, size):
    def stored():
        return [fact["value"] for fact in client.get("/api/memory/browser", query="vet/EU?")]

    await use_size(page, size)
    client.request("PUT", "/api/memory/browser/vet%2FEU%3F", {"value": "Dr Müller"})
    await open_view(page, "memory")
    await page.get_by_label("Search memory").fill("muller")
    await expect(page.locator(".value")).to_have_text(["Dr Müller"])

    await page.get_by_role("button", name="Edit").click()
    await page.get_by_label("Value of").fill("Anna Müller")
    say(client, "Remember that my baker is Muller")
    await expect(page.locator(".value")).to_have_count(2)  # the list goes on behind the editor
    client.request("DELETE", "/api/memory/browser/baker")
    await page.get_by_role("button", name="Save").click()
    await expect(page.locator(".value")).to_have_text(["Anna Müller"])

    await page.get_by_label("Name, such as").fill(" vet/EU? ")
    await page.get_by_label("Value", exact=True).fill("Jo Müller")
    await page.get_by_role("button", name="Remember").click()
    await expect(page.get_by_role("dialog")).to_contain_text("It is “Anna Müller” now")
    assert stored() == ["Anna Müller"]
    await assert_presentable(page)
    await page.get_by_role("button", name="Replace").click()
    await expect(page.locator(".value")).to_have_text(["Jo Müller"])

    await page.get_by_role("button", name="Forget").click()
    await expect(page.locator(".empty")).to_contain_text("Nothing matches")
    assert stored() == []
