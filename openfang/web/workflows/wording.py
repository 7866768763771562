"""A workflow in plain words: what it will read and do."""

from openfang.core.actions import Fingerprint
from openfang.core.text import one_line
from openfang.web.tools.browser import browser_navigate, browser_read_page
from openfang.web.tools.readings import read_rows, read_value
from openfang.web.tools.shopping import add_to_cart
from openfang.web.tools.skills import compare_prices, extract, search_site
from openfang.web.workflows.format import Do, ForEach, Workflow, WorkflowStep, number, walk

_READS = {"listing": "the list of products", "product": "the product", "page": "the page's text"}


def steps_in_words(workflow: Workflow) -> list[str]:
    lines = [f"{'  ' * (len(place) - 1)}{number(place)}. {in_words(step)}" for place, step in walk(workflow.steps)]
    if workflow.needs_model:
        lines.append(f"Then a model does the task, on each run: {workflow.needs_model}")
    elif workflow.result.judge:
        lines.append(f"Its answer needs a model's judgement: each run costs one call. {workflow.result.why}".strip())
    elif workflow.result.answer:
        lines.append(f"Answer: {one_line(workflow.result.answer, 400)}")
    return lines


def in_words(step: WorkflowStep) -> str:
    if isinstance(step, ForEach):
        each = step.for_each
        if isinstance(each, str):
            return f"For each of {each}:"
        return f'For each {each.role} named like "{each.name or each.group}":'
    if not isinstance(step, Do):
        return f"If the page has {_named(step.if_present)}:"
    sentence = _action_in_words(step)
    if step.keep_as:
        sentence += f", as {step.keep_as}"
    if step.expect.write:
        sentence += ", which sends a change"
    elif step.expect.download:
        sentence += ", which downloads a file"
    return one_line(sentence, 400)


def _action_in_words(step: Do) -> str:
    given, target = step.arguments, _named(step.target)
    match step.do:
        case "navigate" | browser_navigate.name:
            return f"Open {given.get('url')}"
        case "click":
            return f"Click {target}"
        case "fill" if given.get("append"):
            return f'Add "{given.get("text")}" at the end of {target}'
        case "fill" if given.get("old"):
            return f'Replace "{given["old"]}" with "{given.get("text")}" in {target}'
        case "fill" | "type" | "select":
            return f'Enter "{given.get("text", given.get("option"))}"' + (f" in {target}" if target else "")
        case "check":
            return f"Turn {'on' if given.get('checked', True) else 'off'} {target}"
        case "press":
            return f"Press {given.get('key')}" + (f" in {target}" if target else "")
        case "dialog":
            return f"{'Accept' if given.get('accept') else 'Dismiss'} the page's question"
        case read_value.name:
            return f'Read "{given.get("label") or given.get("line")}"'
        case read_rows.name:
            return _rows_in_words(step)
        case "read" if given.get("what") in _READS:
            variant = ", ".join(
                str(option.get("name")) for option in given.get("variant") or [] if isinstance(option, dict)
            )
            return f"Read {_READS[given['what']]}" + (f" in {variant}" if variant else "")
        case browser_read_page.name:
            return "Read the page"
        case extract.name:
            what = _READS.get(str(given.get("what")), f"the {given.get('what')}")
            return f"Read {what}" + (f" at {given['site']}" if given.get("site") else "")
        case add_to_cart.name if given.get("product"):
            return f'Add "{given["product"]}" to the cart{_details(step, "product")}'
        case search_site.name:
            return (
                f'Search {given.get("site") or "the site"} for "{given.get("query")}"{_details(step, "site", "query")}'
            )
        case compare_prices.name:
            product = f' of "{given["product"]}"' if given.get("product") else ""
            return f"Check the price{product} at {_listed(given.get('sites') or 'this site')}"
    verb = step.do.removeprefix("browser_").replace("_", " ").capitalize()
    return f"{verb} {target}".strip() + _details(step)


def _details(step: Do, *told: str) -> str:
    """List in brackets the arguments that the sentence has not `told`."""
    rest = {name: value for name, value in step.arguments.items() if name not in told and value not in ("", None, [])}
    return f" ({_listed(rest)})" if rest else ""


def _listed(value: object) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{name.replace('_', ' ')}: {_listed(inner)}" for name, inner in value.items())
    if isinstance(value, list):
        return ", ".join(map(_listed, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def _rows_in_words(step: Do) -> str:
    given = step.arguments
    columns = ", ".join(given.get("columns", [])) or "the rows"
    parts = [f"Read {columns} of the list"]
    if under := given.get("under"):
        parts.append(f'under "{under}"')
    if where := given.get("where"):
        parts.append(f"where {' and '.join(where)}")
    if group_by := given.get("group_by"):
        parts.append(f"summed by {group_by}")
    if sort := str(given.get("sort", "")):
        end = "highest" if sort.startswith("-") else "lowest"
        parts.append(f"{end} {sort.removeprefix('-')} first")
    if top := given.get("top"):
        parts.append(f"the first {top}")
    if save_as := given.get("save_as"):
        parts.append(f"saved to {save_as}")
    return ", ".join(parts)


def _named(target: Fingerprint | str | None) -> str:
    if not isinstance(target, Fingerprint):
        return f'"{target}"' if target else ""
    record = f' of "{target.near.replace(" ‖ ", ", ")}"' if _is_one_of_several(target) else ""
    return f'the {target.role} "{target.name}"{record}'


def _is_one_of_several(target: Fingerprint) -> bool:
    if not target.near or "twins" not in target.attributes:
        return False
    return target.attributes["twins"] != "1" or "title" not in target.attributes
