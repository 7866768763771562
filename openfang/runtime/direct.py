"""A page that is driven by direct commands, with no task."""

from openfang.agent.adviser import Asker, ModelAdviser
from openfang.agent.choice import BUILTIN, named_model
from openfang.agent.model import language_model
from openfang.config import Config
from openfang.core.errors import UserError
from openfang.core.events import ModelCalled
from openfang.runtime.services import Services
from openfang.session.session import Session


def give_second_reader(session: Session, services: Services, config: Config) -> None:
    """Only a model that the user has named. A key in the shell may belong to the agent that gives the commands."""
    try:
        choice = named_model(config)
    except UserError:  # a task says what is wrong with the setting; a command works without a model
        choice = None
    model = language_model(choice, config) if choice and choice.name != BUILTIN else None
    asker = Asker(session.key, session.emit, lambda usage: session.emit(ModelCalled(call=usage, usage=usage)))
    session.second_reader = ModelAdviser(model, services.store, config.hand.manifest.id, asker)
