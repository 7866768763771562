"""How a browser signs in: a link holds a ticket that works once, and the page trades it for a key.

The key is no cookie, because a cookie for localhost is sent to every port, and so to any other local server.
"""

import hmac
import secrets
import time

TICKET_SECONDS = 3600
KEY_SECONDS = 30 * 86400


class SignIn:
    def __init__(self, token: str) -> None:
        self._token = token
        self._tickets: dict[str, float] = {}

    def new_ticket(self) -> str:
        self._tickets = {ticket: end for ticket, end in self._tickets.items() if end > time.time()}
        ticket = secrets.token_urlsafe(16)
        self._tickets[ticket] = time.time() + TICKET_SECONDS
        return ticket

    def trade(self, ticket: str) -> str | None:
        if self._tickets.pop(ticket, 0) < time.time():
            return None
        return self._key(f"{time.time() + KEY_SECONDS:.0f}")

    def accepts(self, key: str) -> bool:
        """A key is signed with the token, so it outlasts a restart and ends when the token is replaced."""
        end = key.partition(".")[0]
        return hmac.compare_digest(key.encode(), self._key(end).encode()) and int(end) > time.time()

    def _key(self, end: str) -> str:
        return f"{end}.{hmac.new(self._token.encode(), f'dashboard {end}'.encode(), 'sha256').hexdigest()}"
