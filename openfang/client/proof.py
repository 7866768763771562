"""How the daemon shows that it knows the token without sending it. Light enough for the CLI to import."""

try:
    from _blake2 import blake2b  # hashlib's own, without the milliseconds that it spends loading OpenSSL
except ImportError:
    from hashlib import blake2b


def proof(token: str, port: int, challenge: str) -> str:
    """The port is part of it, so that a program on another port cannot relay the challenge."""
    return blake2b(f"{port} {challenge}".encode(), key=token.encode()[:64], digest_size=32).hexdigest()
