"""How a browser signs in: a link holds a ticket that works once, and the page trades it for a key.

The key is no cookie, because a cookie for localhost is sent to every port, and so to any other local server.
"""

import hmac
import secrets
import time
from pathlib import Path

from openfang.system.files import write_atomically

TICKET_SECONDS = 3600
KEY_SECONDS = 30 * 86400


class DashboardKeys:
    def __init__(self, token: str, signed_out_file: Path) -> None:
        self._token = token
        self._signed_out_file = signed_out_file
        # The claims of keys that were ended early. Without its signature, a claim opens nothing.
        self._signed_out = set(signed_out_file.read_text().split()) if signed_out_file.exists() else set()
        self._tickets: dict[str, float] = {}

    def new_ticket(self) -> str:
        self._tickets = {ticket: end for ticket, end in self._tickets.items() if end > time.time()}
        ticket = secrets.token_urlsafe(16)
        self._tickets[ticket] = time.time() + TICKET_SECONDS
        return ticket

    def trade(self, ticket: str) -> str | None:
        if self._tickets.pop(ticket, 0) < time.time():
            return None
        return self._key(f"{time.time() + KEY_SECONDS:.0f}-{secrets.token_hex(8)}")

    def accepts(self, key: str) -> bool:
        """A key is signed with the token, so it outlasts a restart and ends when the token is replaced."""
        claim = key.partition(".")[0]
        is_ours = hmac.compare_digest(key.encode(), self._key(claim).encode())
        return is_ours and _is_current(claim) and claim not in self._signed_out

    def sign_out(self, key: str) -> None:
        if self.accepts(key):
            self._signed_out = {*filter(_is_current, self._signed_out), key.partition(".")[0]}
            write_atomically(self._signed_out_file, "\n".join(self._signed_out))

    def _key(self, claim: str) -> str:
        return f"{claim}.{hmac.new(self._token.encode(), f'dashboard {claim}'.encode(), 'sha256').hexdigest()}"


def _is_current(claim: str) -> bool:
    """A claim is the time at which its key ends, and what sets that key apart from others."""
    return int(claim.partition("-")[0]) > time.time()
