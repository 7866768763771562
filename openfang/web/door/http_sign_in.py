"""Answers a server's own request for a password, HTTP Basic or Digest, from the vault."""

import contextlib
from collections.abc import Callable, Iterator

from openfang.core.errors import ActionError, NeedsHuman
from openfang.core.policy import Policy
from openfang.core.requests import HttpLogin, PasswordPrompt
from openfang.core.urls import origin_of
from openfang.host.vault.vault import Secret
from openfang.web.door.credentials import Credentials
from openfang.web.engine.tab import Tab


class HttpSignIn:
    def __init__(self, credentials: Credentials, policy: Callable[[], Policy]) -> None:
        self.unanswered: PasswordPrompt | None = None  # of the page that the last action led to
        self._credentials = credentials
        self._policy = policy
        self._why = ""
        self._given: dict[str, Secret] = {}  # by origin

    async def answer(self, tab: Tab, prompt: PasswordPrompt) -> HttpLogin | None:
        """Return the login for a prompt, if it may be given.

        Another site's page may link to this origin, but not send to it or read from it in the user's name.
        """
        is_from_itself = origin_of(tab.url) == prompt.origin
        follows_a_link = prompt.is_page and prompt.method == "GET"
        if not self._policy().http_sign_in or not (is_from_itself or follows_a_link):
            return None
        try:
            return await self._login(prompt)
        except ActionError as error:
            if prompt.is_page:
                self.unanswered, self._why = prompt, str(error)
            return None

    @contextlib.contextmanager
    def stopping_if_unanswered(self) -> Iterator[None]:
        """Raise NeedsHuman if the action inside met a prompt that was not answered, even if its load then failed."""
        self.unanswered = None
        try:
            yield
        except ActionError:
            if not self.unanswered:
                raise
        if self.unanswered:
            raise NeedsHuman("login", f"{self.unanswered.origin} asks for an HTTP sign-in. {self._why}")

    async def _login(self, prompt: PasswordPrompt) -> HttpLogin:
        credentials, origin = self._credentials, prompt.origin
        fix = f"Store the password with `openfang vault set NAME --origin {origin} --http-user USER`."
        if prompt.is_repeated:
            refused = self._given.get(origin)
            if refused and prompt.is_page:  # a script's request may be for a part of the site that has other users
                await credentials.note_refusal(refused)
            raise ActionError("It refused the stored password, which is not tried again.", fix=fix)
        await credentials.load()
        secret = self._password_for(prompt)
        if not secret:
            raise ActionError(credentials.why_locked or fix)
        if secret.refused:
            raise ActionError(f"It refused {secret.name!r}, which is not tried again.", fix=fix)
        user = secret.http_user or await credentials.value_of(self._user_names(origin)[0])
        password = await credentials.value_of(secret.model_copy(update={"http_user": user}))
        credentials.warn_if_plain(origin)
        self._given[origin] = secret
        return HttpLogin(user, password)

    def _password_for(self, prompt: PasswordPrompt) -> Secret | None:
        """Pick the password that is stored for HTTP sign-in, or else the site's only login.

        That login is not given for a script's request, which a site also answers with 401 when one is signed out.
        """
        passwords = [secret for secret in self._credentials.bound_to(prompt.origin) if secret.kind == "password"]
        if meant := [secret for secret in passwords if secret.http_user]:
            return next((secret for secret in reversed(meant) if not secret.refused), meant[-1])
        is_only_login = len(passwords) == len(self._user_names(prompt.origin)) == 1
        return passwords[0] if is_only_login and prompt.is_page else None

    def _user_names(self, origin: str) -> list[Secret]:
        return [secret for secret in self._credentials.bound_to(origin) if secret.is_user_name]
