"""What a daemon asks of a worker, and what it hears back."""

from pydantic import Field

from openfang.core.approvals import Channel
from openfang.core.data import Data, new_id
from openfang.host.vault.sealed_file import VaultLocked
from openfang.host.vault.vault import Vault
from openfang.system.files import write_atomically
from openfang.system.home import Home

# The kinds of parcel. A reply is named by its order, and a note or a stop by its task.
REPLY, NOTE, STOP = "reply", "note", "stop"


class Settings(Data, frozen=True, ser_json_bytes="base64", val_json_bytes="base64"):
    """The daemon's rules and secrets go with each order, so that no worker applies looser ones of its own."""

    files: dict[str, bytes] = Field(repr=False)  # by their path in the home
    vault: bytes = Field(repr=False)

    @classmethod
    def of(cls, home: Home, vault: Vault, hand: str) -> "Settings":
        paths = [home.config_file, home.hands / f"{hand}.toml", home.hands / hand / "HAND.toml"]
        files = {path.relative_to(home.root).as_posix(): path.read_bytes() if path.is_file() else b"" for path in paths}
        try:
            return cls(files=files, vault=vault.export())
        except VaultLocked:  # most tasks need no secret
            return cls(files=files, vault=b"[]")

    def apply(self, home: Home, vault: Vault) -> None:
        for name, content in self.files.items():
            path = home.root / name
            if not content:
                path.unlink(missing_ok=True)
            elif not path.exists() or path.read_bytes() != content:
                write_atomically(path, content)
        vault.merge(self.vault, drop_others=True)


class WorkOrder(Data, frozen=True):
    """Run a task to its next stop: from its start, after an `answer`, or after the yes to an approval."""

    id: str = Field(default_factory=new_id)
    settings: Settings
    own_ports: tuple[int, ...]
    answer: str | None = Field(default=None, repr=False)
    yes: tuple[str, Channel] | None = None  # the approval's id, and where it was given
    not_a_payment: bool = False  # that yes was the third answer


class WorkerReply(Data, frozen=True):
    error: str = ""
    is_users_error: bool = False
