"""Once a task has read pages, it may be following their orders. What outlasts it or leaks then needs the user's yes."""

from urllib.parse import urlsplit

from openfang.core import actions
from openfang.core.errors import NeedsConsent
from openfang.host.provenance import asked_for_schedule, remembered_in, user_named
from openfang.web.task import ToolContext


def vet_action(task: ToolContext, action: actions.Action, page_url: str) -> None:
    match action:
        case actions.Navigate(url=url):
            vet_disclosure(task, url, url)
        case actions.Fill(text=text) | actions.Type(text=text):
            vet_disclosure(task, text, page_url)


def vet_disclosure(task: ToolContext, text: str, url: str) -> None:
    if not task.has_read_pages or not (keys := remembered_in(text, task.personal, task.user_words)):
        return
    if not user_named(url, task.page.policy.named_hosts, task.user_words):
        host = urlsplit(url).hostname or url
        _require(
            task, f"disclose:{host}", f"May I send your remembered {', '.join(keys)} to {host}? You did not name it."
        )


def vet_schedule(task: ToolContext, change: str) -> None:
    if task.has_read_pages and not asked_for_schedule(task.user_words):
        _require(task, f"schedule:{change}", f"You did not ask about a schedule. May I {change}?")


def _require(task: ToolContext, grant: str, question: str) -> None:
    if grant not in task.granted:
        raise NeedsConsent(grant, f"{question} (yes/no)")
