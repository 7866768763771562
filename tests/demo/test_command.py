def test_the_demo_runs_the_example_session_and_leaves_the_users_home_alone(fresh_cli):
    done = fresh_cli("demo")

    progress = [
        line.removeprefix("Browser Hand: ") for line in done.stdout.splitlines() if line.startswith("Browser Hand: ")
    ]
    assert progress == [
        "Navigating to Harbour...",
        'Searching for "mechanical keyboards"...',
        "Applying price filter: max $100...",
        "Extracting top 3 results...",
        "Navigating to Tern K2 Mechanical Keyboard product page...",
        'Clicking "Add to Cart"...',
        "Verifying cart...",
    ]
    for expected in (
        "/hands/browser",
        "## Top 3 Mechanical Keyboards Under $100",
        "- Subtotal: $89.99",
        "checkout? (yes/no)",
    ):
        assert expected in done.stdout
    assert done.returncode == 0
    assert not fresh_cli.home.root.exists()
