"""The link in a notification: it opens one approval's page, until that approval expires."""

import hmac
import secrets

from openfang.core.approvals import Approval
from openfang.system.files import write_atomically
from openfang.system.home import Home


def approval_link(home: Home, public_url: str, approval: Approval) -> str:
    return f"{public_url.rstrip('/')}/approve/{approval.id}/{approval_signature(home, approval)}"


def approval_signature(home: Home, approval: Approval) -> str:
    key_file = home.data / "links.key"
    if not key_file.exists():
        write_atomically(key_file, secrets.token_bytes(32))
    signed = f"{approval.id} {approval.expires_at.timestamp():.0f}".encode()
    return hmac.new(key_file.read_bytes(), signed, "sha256").hexdigest()[:32]
