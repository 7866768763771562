"""JupyterLab. `jupyter` is on the PATH."""

import json

PASSWORD = "lab-pass-1"
REQUEST = """Sign in to JupyterLab at {url}. Upload sales.csv. In a new Python notebook, load it with the csv module in
one cell, and in a second cell print the total amount of each region. Save the notebook as totals.ipynb, download it,
and tell me which region sold most, and how much."""
SALES = [(("north", "south", "east", "west")[n * n % 7 % 4], n * 37 % 101) for n in range(200)]
CSV = "region,amount\n" + "".join(f"{region},{amount}\n" for region, amount in SALES)


def set_up(stage):
    (stage.folder / "work").mkdir()
    (stage.home.workspace / "sales.csv").write_text(CSV)
    stage.serve(
        *("jupyter", "lab", "--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={stage.port}", "work"),
        f"--IdentityProvider.token={PASSWORD}",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    )


def check(stage, answer):
    def saved(name):
        file = stage.folder / "work" / name
        return file.read_text() if file.exists() else ""

    def has_run(notebook):
        cells = [cell for cell in json.loads(notebook or "{}").get("cells", []) if cell.get("execution_count")]
        return len(cells) >= 2 and str(most) in str(cells[-1]["outputs"])

    most, region = max((sum(amount for r, amount in SALES if r == region), region) for region, _ in SALES)
    return {
        "the upload": saved("sales.csv") == CSV,
        "the saved notebook holds the totals": has_run(saved("totals.ipynb")),
        "so does the download": has_run(stage.downloaded("totals.ipynb")),
        "the answer": region in answer.lower() and str(most) in answer.replace(",", ""),
    }
