"""MediaWiki on SQLite. `php` is on the PATH, and MEDIAWIKI names the wiki's folder if it is not Debian's."""

import os
from pathlib import Path

PASSWORD = "wiki-pass-2024"
REQUEST = """Sign in to the wiki at {url} as Admin. Find the page that mentions the boiler room. Someone changed the
emergency number on it: compare its revisions, put the old number back without losing later edits, and tell me both
numbers. Upload plan.png, show it at the end of that page under a new heading "Floor plan", and export the page as an
XML file."""
SETTINGS = """
$wgEnableUploads = true;
$wgUploadDirectory = __DIR__ . "/images";
$wgCacheDirectory = __DIR__ . "/cache";
$wgUseImageMagick = $wgPingback = $wgUseInstantCommons = $wgEnableEmail = false;
"""
RULES = "\n\n".join(
    f"== Floor {n} ==\nThe exits of floor {n} are at both ends of the corridor. Its warden keeps the list of staff, "
    f"checks the {n + 2} extinguishers every month, and leads everyone to assembly point {n % 3 + 1}."
    for n in range(1, 13)
)
FIRST = f"In an emergency call 555-0142. The gas valve is in the boiler room.\n\n{RULES}"
LATER = "\n\n== Drills ==\nThere is a drill every spring."
WRONG = FIRST.replace("555-0142", "555-0199")
EDITS = [
    ("Canteen", "Lunch is served from noon.", "Start"),
    ("Building safety", FIRST, "Start"),
    ("Building safety", WRONG, "Tidy up"),
    ("Building safety", WRONG + LATER, "Add drills"),
]


def set_up(stage):
    source = Path(os.environ.get("MEDIAWIKI", "/usr/share/mediawiki"))
    place = ["--confpath", stage.folder, "--dbpath", stage.folder, "--server", stage.url, "--scriptpath", ""]
    stage.run("php", source / "maintenance/install.php", *place, "--dbtype=sqlite", "--pass", PASSWORD, "Wiki", "Admin")
    with (stage.folder / "LocalSettings.php").open("a") as settings:
        settings.write(SETTINGS)
    stage.env["MW_CONFIG_FILE"] = str(stage.folder / "LocalSettings.php")
    for title, text, summary in EDITS:
        stage.run("php", source / "maintenance/edit.php", "--summary", summary, title, stdin=text)
    stage.run("php", source / "maintenance/runJobs.php")
    stage.serve("php", "-d", "opcache.enable_cli=1", "-S", f"127.0.0.1:{stage.port}", "-t", source)
    stage.give_picture("plan.png")


def check(stage, answer):
    text = stage.client().get("/index.php", params={"title": "Building safety", "action": "raw"}).text
    added = text.removeprefix(FIRST + LATER).lower()
    return {
        "the old number, and all else kept": text.startswith(FIRST + LATER),
        "the new section": "floor plan" in added and "[[file:plan.png" in added,
        "the upload": stage.rows("my_wiki.sqlite", "SELECT img_name FROM image") == [("Plan.png",)],
        "the export is of the final page": b"Floor plan" in stage.downloaded("*.xml"),
        "the answer": "555-0142" in answer and "555-0199" in answer,
    }
