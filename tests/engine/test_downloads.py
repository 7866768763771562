import itertools
from pathlib import Path

import pytest

from openfang.core.actions import Navigate
from openfang.web.engine.downloads import keep
from tests.support.site import Response
from tests.support.till import click


def behind_login(body, content_type, disposition):
    def answer(request):
        if "user=ada" not in request.headers.get("cookie", ""):
            return Response("Sign in", 403)
        return Response(body, content_type=content_type, headers={"Content-Disposition": disposition})

    return answer


@pytest.fixture
async def account(page, site, tmp_path):
    page.tab.downloads.folder = tmp_path
    site.add("/report", behind_login(b"a,b", "text/csv", "attachment; filename=report.csv"))
    site.add("/1/invoice.pdf", behind_login(b"%PDF-1.4 one", "application/pdf", "inline"))
    site.add("/2/invoice.pdf", behind_login(b"%PDF-1.4 two", "application/pdf", "inline"))
    await page.open("""<title>My account</title><script>document.cookie = "user=ada"</script><a href=/report>Report</a>
        <a href=/1/invoice.pdf>First</a> <a href=/2/invoice.pdf target=_blank>Second</a>
        <button onclick="fetch('/1/invoice.pdf').then(r => r.blob()).then(b => window.open(window.URL.createObjectURL(b)))">View</button>""")
    return page


async def test_attachments_and_inline_and_blob_pdfs_reach_the_disk_once(account, tmp_path):
    saved = [(await account.click(name)).downloads for name in ("Report", "First", "Second", "First", "View")]

    assert [(Path(path).name, Path(path).read_bytes()) for [path] in saved] == [
        ("report.csv", b"a,b"),
        ("invoice.pdf", b"%PDF-1.4 one"),
        ("invoice (2).pdf", b"%PDF-1.4 two"),
        ("invoice.pdf", b"%PDF-1.4 one"),
        ("My account.pdf", b"%PDF-1.4 one"),
    ]
    assert len(list(tmp_path.iterdir())) == 4
    assert await account.tab.title() == "My account"


@pytest.mark.parametrize(("opens", "announced"), [("_self", False), ("_blank", True)])
async def test_a_download_over_the_limit_is_cut_off_and_leaves_nothing(tab, site, tmp_path, opens, announced):
    headers = {"Content-Length": 10**12} if announced else {}
    body = itertools.repeat(bytes(1000), 10**6)
    site.add("/big.bin", Response(body, headers=headers, content_type="application/zip"))
    tab.downloads.folder, tab.downloads.max_mb = tmp_path, 1
    await tab.perform(Navigate(url=site.add("/", f"<a href=/big.bin target={opens}>Get</a>")), None)

    outcome = await tab.perform(click("Get"), await tab.resolve(click("Get").target))

    assert "big.bin failed: it is over 1 MB. Raise files.max_download_mb" in outcome.changes
    assert not outcome.downloads and not list(tmp_path.iterdir()) and next(body)


@pytest.mark.parametrize(
    ("suggested", "name"),
    [
        ("../../.bashrc", "bashrc"),
        ("CON.txt", "_CON.txt"),
        ("a\x1b:b?.pdf", "a b .pdf"),
        ("é" * 300 + ".pdf", "é" * 75 + ".pdf"),
    ],
)
def test_a_hostile_name_stays_a_file_in_the_folder(tmp_path, suggested, name):
    (source := tmp_path / "source").write_bytes(b"x")

    assert keep(source, tmp_path / "out", suggested, "") == tmp_path / "out" / name
