"""openfang completion"""

from openfang.cli.main import COMMANDS, build_parser
from openfang.cli.parser import Args, Parser


def completion_command(parser: Parser) -> None:
    parser.runs(_completion).add_argument("shell", nargs="?", choices=list(_SCRIPTS), default="bash")


def _completion(args: Args) -> None:
    print(_SCRIPTS[args.shell]({name: _words(build_parser(name, [])) for name in COMMANDS}))


def _words(parser: Parser) -> str:
    """A command's verbs, and its flags and theirs."""
    verbs = parser.verbs.choices if parser.verbs else {}
    flags = {flag for each in (parser, *verbs.values()) for action in each._actions for flag in action.option_strings}
    return " ".join([*verbs, *sorted(flag for flag in flags if flag.startswith("--"))])


def _bash(commands: dict[str, str]) -> str:
    cases = "".join(f'    {name}) words="{words}" ;;\n' for name, words in commands.items())
    return f"""_openfang() {{
  local words="{" ".join(commands)}"
  [ "$COMP_CWORD" -gt 1 ] && case "${{COMP_WORDS[1]}}" in
{cases}  esac
  COMPREPLY=($(compgen -W "$words" -- "${{COMP_WORDS[COMP_CWORD]}}"))
}}
complete -o default -F _openfang openfang"""


def _zsh(commands: dict[str, str]) -> str:
    return f"autoload -U +X compinit bashcompinit && compinit && bashcompinit\n{_bash(commands)}"


def _fish(commands: dict[str, str]) -> str:
    lines = [
        f'complete -c openfang -n "__fish_seen_subcommand_from {name}" -a "{words}"' for name, words in commands.items()
    ]
    return "\n".join([f'complete -c openfang -f -n __fish_use_subcommand -a "{" ".join(commands)}"', *lines])


def _powershell(commands: dict[str, str]) -> str:
    entries = "; ".join(f"'{name}' = '{words}'" for name, words in commands.items())
    return f"""Register-ArgumentCompleter -Native -CommandName openfang -ScriptBlock {{
  param($word, $line)
  $commands = @{{ {entries} }}
  $known = $commands["$($line.CommandElements[1])"]
  $(if ($known) {{ $known -split ' ' }} else {{ $commands.Keys }}) -like "$word*"
}}"""


_SCRIPTS = {"bash": _bash, "zsh": _zsh, "fish": _fish, "powershell": _powershell}
