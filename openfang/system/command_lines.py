"""A command line as its words, with no shell."""

import shlex
import subprocess
import sys

NO_WINDOW: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # or on Windows a daemon's child opens a console


def split_words(line: str) -> list[str]:
    """Split a line into words, which quotes may group.

    Raises ValueError. On Windows a backslash is part of a path, and escapes nothing.
    """
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape = ""
    return list(words)
