async def test_our_flag_turns_off_all_that_playwrights_own_would(tab):
    browser = tab._chromium._process.cmdline()
    theirs, *_, ours = (
        set(word.partition("=")[2].split(","))
        for word in " ".join(browser).split()
        if word.startswith("--disable-features=")
    )
    assert theirs <= ours
