"""A page that is driven by direct commands, with no task."""

from openfang.core.errors import UserError
from openfang.core.events import ModelCalled
from openfang.host.config import Config
from openfang.host.models.choice import BUILTIN, named_model
from openfang.host.models.model import language_model
from openfang.host.services import Services
from openfang.web.door.adviser import Asker, ModelAdviser
from openfang.web.door.page import GuardedPage


def give_second_reader(page: GuardedPage, services: Services, config: Config) -> None:
    """Only a model that the user has named. A key in the shell may belong to the agent that gives the commands."""
    try:
        choice = named_model(config)
    except UserError:  # a task says what is wrong with the setting; a command works without a model
        choice = None
    model = language_model(choice, config) if choice and choice.name != BUILTIN else None
    asker = Asker(page.key, page.emit, lambda usage: page.emit(ModelCalled(call=usage, usage=usage)))
    page.second_reader = ModelAdviser(model, services.store, config.hand.manifest.id, asker)
