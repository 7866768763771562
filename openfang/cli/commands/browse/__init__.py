"""openfang browse"""

from argparse import SUPPRESS

from openfang.cli.commands.browse import acting, audit, pages, reading
from openfang.cli.parser import Parser

_VERBS = acting.verbs | reading.verbs | pages.verbs | audit.verbs


def browse_command(parser: Parser) -> None:
    _add_page_flag(parser)
    # Building all the parsers would take longer than most commands do.
    words = [
        word for before, word in zip(["", *parser.words], parser.words, strict=False) if before not in ("-p", "--page")
    ]
    named = next((word for word in words if word != "--json" and not word.startswith(("-p", "--page"))), "")
    for name in [named] if named in _VERBS else _VERBS:
        run, summary, arguments = _VERBS[name]
        verb = parser.verb(name, run, summary)
        _add_page_flag(verb)
        for argument, options in arguments.items():
            verb.add_argument(argument, **options)


def _add_page_flag(parser: Parser) -> None:
    parser.add_argument("--page", "-p", metavar="NAME", default=SUPPRESS, help="the page to use (default: the current)")
