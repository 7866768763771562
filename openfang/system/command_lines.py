"""A command line as its words, with no shell."""

import shlex
import subprocess
import sys

NO_WINDOW: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # or on Windows a daemon's child opens a console


def split_words(line: str) -> list[str]:
    """Quotes group words. On Windows a backslash is part of a path, and escapes nothing. Raises ValueError."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape = ""
    return list(words)
