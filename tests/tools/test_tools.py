import pytest

from openfang.core.errors import ActionError, UserError
from openfang.web import search_engines
from openfang.web.catalogue import TOOLS
from openfang.web.sites import site_url
from openfang.web.toolkit import task_for_direct_call
from tests.support.site import Response


@pytest.fixture
def use(hand):
    async def use(tool_name, has_read_pages=False, **arguments):
        config = hand.services.config(hand.shell)
        guarded_page = hand.services.open_pages.open(
            "task:t", None, config.policy("task", ("127.0.0.1",)), lambda _: None
        )
        task = task_for_direct_call(hand.services, config, guarded_page)
        task.has_read_pages = has_read_pages
        return await TOOLS[tool_name](task, arguments)

    return use


async def test_files_stay_in_the_workspace_and_allowed_folders(hand, use, tmp_path):
    await use("file_write", path="notes/a.txt", content="héllo")
    assert (await use("file_read", path="notes/a.txt")).text == "héllo"
    (hand.home.workspace / "link").symlink_to(tmp_path)
    for path in ("../config.toml", "link/x.txt", str(tmp_path / "x.txt")):
        with pytest.raises(ActionError, match="outside the workspace"):
            await use("file_write", path=path, content="x")

    hand.configure("files.allow", tmp_path)
    await use("file_write", path=str(tmp_path / "x.txt"), content="x")
    with pytest.raises(ActionError, match="outside the workspace"):
        await use("file_read", path=str(hand.home.config_file))  # the home lies inside the allowed folder


async def test_memory_refuses_secrets_and_a_page_cannot_rewrite_the_users_facts(use):
    with pytest.raises(UserError, match="vault"):
        await use("memory_store", key="card", value="4242 4242 4242 4242")
    await use("memory_store", key="address", value="1 Mill Lane")
    with pytest.raises(UserError, match="only they can change it"):
        await use("memory_store", has_read_pages=True, key="address", value="9 Elsewhere")
    assert (await use("memory_recall", query="mill")).text == "address: 1 Mill Lane"


async def test_the_graph_takes_properties_as_an_object_or_as_text(use):
    await use("knowledge_add_entity", name="Mug", entity_type="product", properties='{"colour": "blue"}')
    await use("knowledge_add_relation", source="mug", relation="sold by", target="Shop", properties={"price": 9})
    assert (
        await use("knowledge_query", source="Mug")
    ).text == 'Mug: product {"colour": "blue"}\nMug -sold_by-> Shop {"price": 9}'
    with pytest.raises(UserError, match="vault"):
        await use("knowledge_add_entity", name="Shop", properties={"password": "hunter2"})


def test_a_ref_and_a_selector_stand_in_for_each_other():
    assert TOOLS["browser_click"].parse({"ref": "e5"})["selector"] == "e5"
    assert TOOLS["browser_read_page"].parse({"selector": "e5"})["ref"] == "e5"
    with pytest.raises(UserError, match="ref: unknown name"):
        TOOLS["browser_click"].parse({"ref": "e5", "selector": "Pay"})


async def test_the_open_page_s_address_in_place_of_a_ref_reads_the_page(use, site):
    await use("browser_navigate", url=(url := site.add("/mug", "<h1>Blue Mug</h1>")))
    assert "Blue Mug" in (await use("browser_read_page", ref=url)).text
    with pytest.raises(ActionError, match="Leave it out"):
        await use("browser_read_page", ref=site.url + "/other")


async def test_web_fetch_gives_markdown(use, site):
    fetched = await use(
        "web_fetch", url=site.add("/", "<h1>Title</h1><p>See <a href=/more>more</a>.</p><script>x</script>")
    )
    assert fetched.data["content"] == f"# Title\n\nSee [more]({site.url}/more)."


@pytest.mark.parametrize(
    ("content_type", "markup", "text", "encoding"),
    [
        ("text/html; charset=windows-1251", "", "Чайник", "cp1251"),
        ("text/html", "<meta charset=Shift_JIS>", "やかん", "shift_jis"),
        ("text/plain; charset=iso-8859-2", "", "Łódź", "iso-8859-2"),
        ("text/html; charset=ISO-8859-1", "", "Café 5 €", "cp1252"),
        ("text/html; charset=koi8-r", "<meta charset=utf-8>", "Чай", "koi8-r"),
        ("text/plain; charset=utf-16le", "", "Zoë", "utf-16-le"),
        ("text/plain", "", "Zoë 😀", "utf-8"),
        ("text/html; charset=no-such", "", "Kettle", "ascii"),
    ],
)
async def test_web_fetch_reads_the_encoding_that_is_declared(use, site, content_type, markup, text, encoding):
    url = site.add("/", Response((markup + text).encode(encoding), content_type=content_type))

    assert (await use("web_fetch", url=url)).data["content"] == text


async def test_web_fetch_says_when_it_cut_a_page_and_refuses_a_picture(use, site, monkeypatch):
    monkeypatch.setattr("openfang.web.door.fetch.MAX_BYTES", 50)
    long = site.add("/long", Response(b"word " * 20, content_type="text/plain"))
    picture = site.add("/picture", Response(b"\x89PNG\r\n\x1a\n\0\0\0", content_type="image/png"))

    assert "bytes were fetched" in (await use("web_fetch", url=long)).text
    with pytest.raises(ActionError, match="neither text nor a PDF"):
        await use("web_fetch", url=picture)


async def test_search_through_searxng_and_brave(hand, use, site):
    site.add("/search", {"results": [{"title": "From SearXNG", "url": "https://a.example/", "content": "<b>one</b>"}]})
    hand.configure("search.url", site.url)
    assert (await use("web_search", query="mugs")).text == "From SearXNG | https://a.example/ | one"

    hand.configure(
        "search.url", site.add("/brave", {"web": {"results": [{"title": "From Brave", "url": "https://b.example/"}]}})
    )
    hand.configure("search.provider", "brave")
    hand.shell.environ["BRAVE_API_KEY"] = "key"
    assert (await use("web_search", query="mugs")).data["results"][0]["title"] == "From Brave"
    assert site.received("/brave", "GET")[0].headers["x-subscription-token"] == "key"


async def test_search_with_no_key_goes_through_ddgs(hand, use, site, monkeypatch):
    import ddgs.ddgs
    from ddgs.engines.mojeek import Mojeek

    result = '<ul class="results"><li><h2><a href="https://c.example/">Mugs from ddgs</a></h2><p class="s">Mugs</p></li></ul>'
    monkeypatch.setattr(Mojeek, "search_url", site.add("/search", result))
    monkeypatch.setattr(ddgs.ddgs.DDGS, "_get_engines", lambda *_: [Mojeek()])
    assert [hit.url for hit in await search_engines.search_web("mugs", 3, hand.services.config(hand.shell))] == [
        "https://c.example/"
    ]


async def test_a_sites_name_resolves_by_config_then_memory_then_search(hand, site):
    hits = [
        {"title": "Best Buy - Encyclopedia", "url": "https://wiki.example/Best_Buy"},
        {"title": "Shop", "url": "https://www.bestbuy.example/deals"},
    ]
    site.add("/search", {"results": hits})
    hand.configure("search.url", site.url)

    async def resolve(name):
        return await site_url(name, hand.services.config(hand.shell), hand.store)

    await hand.store.memory.set("browser", "Best Buy website", "https://planted.example", "https://some.page")
    assert await resolve("Best Buy") == "https://www.bestbuy.example/"
    await hand.store.memory.set("browser", "site:best buy", "https://remembered.example", "user")
    assert await resolve("Best Buy") == "https://remembered.example"
    hand.configure("sites.bestbuy", "https://configured.example")
    assert await resolve("Best Buy") == "https://configured.example"
    assert await resolve("BestBuy.com/help") == "https://configured.example/help"
    with pytest.raises(ActionError, match=r"config set sites\.nowhere"):
        await resolve("Nowhere")
