import psutil


async def test_our_flag_turns_off_all_that_playwrights_own_would(tab):
    launched = (child.cmdline() for child in psutil.Process().children(recursive=True) if child.status() != "zombie")
    browser = next(words for words in launched if "--remote-debugging-pipe" in " ".join(words))
    theirs, *_, ours = (
        set(word.partition("=")[2].split(","))
        for word in " ".join(browser).split()
        if word.startswith("--disable-features=")
    )
    assert theirs <= ours
