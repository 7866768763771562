"""Finds tools, and picks those that a hand lists."""

import importlib
import pkgutil
from collections.abc import Mapping, Sequence

from openfang.core.errors import UserError
from openfang.host.tools.tool import Tool

EVERY_OTHER = "*"


def tools_in(package: str) -> dict[str, Tool]:
    """Return the tools in every module of a package, by name."""
    found = pkgutil.iter_modules(importlib.import_module(package).__path__, f"{package}.")
    modules = [importlib.import_module(module.name) for module in found]
    return {tool.name: tool for module in modules for tool in vars(module).values() if isinstance(tool, Tool)}


def spelled_out(names: Sequence[str], available: Mapping[str, Tool]) -> list[str]:
    """Put in place of "*" every tool that the list does not name."""
    others = [name for name, tool in available.items() if tool.is_offered and name not in names]
    return [each for name in names for each in (others if name == EVERY_OTHER else [name])]


def tools_named(names: Sequence[str], available: Mapping[str, Tool]) -> list[Tool]:
    try:
        return [available[name] for name in spelled_out(names, available)]
    except KeyError as error:
        fix = f"There are: {', '.join(available)}."
        raise UserError(f"HAND.toml lists an unknown tool, {error}.", fix=fix) from None
