"""The system's keyring, which may be missing, locked, or waiting at a prompt that nobody sees."""

import logging
import threading
import time
from collections.abc import Callable

from openfang.system.desktop import find_session_bus

SERVICE = "openfang-browser-hand"
PROMPT_SECONDS = 30
_PERSON_SECONDS = 1  # a refusal that took longer came from a person who closed the prompt
_QUIET_SECONDS = 15  # after that, since the start of one task asks several times

log = logging.getLogger(__name__)


class _Question(threading.Thread):
    def __init__(self, account: str, new_key: Callable[[], str] | None) -> None:
        super().__init__(daemon=True)
        self.key: str | None = None
        self.deadline = time.monotonic() + PROMPT_SECONDS
        self.quiet_until = 0.0
        self._account = account
        self._new_key = new_key

    def run(self) -> None:
        find_session_bus()
        import keyring  # finding its backend is slow, and most runs have no vault

        asked = time.monotonic()
        try:
            key = keyring.get_password(SERVICE, self._account)
            if key is None and self._new_key:
                keyring.set_password(SERVICE, self._account, self._new_key())
                key = keyring.get_password(SERVICE, self._account)
            self.key = key
        except Exception as error:  # backends pass on the errors of Windows and of D-Bus as they are
            log.info("the keyring is out of reach: %s", type(error).__name__)
            if time.monotonic() - asked >= _PERSON_SECONDS and not isinstance(error, keyring.errors.NoKeyringError):
                self.quiet_until = time.monotonic() + _QUIET_SECONDS


_questions: dict[str, _Question] = {}
_asking = threading.Lock()


def key_in_keyring(account: str, new_key: Callable[[], str] | None = None) -> str | None:
    """None if it has none, or is out of reach. A prompt that is still open is not waited for a second time."""
    with _asking:
        question = _questions.get(account)
        if not (question and (question.is_alive() or time.monotonic() < question.quiet_until)):
            question = _questions[account] = _Question(account, new_key)
            question.start()
    question.join(max(question.deadline - time.monotonic(), 0))
    return question.key
