"""Long text, handed to a model a part at a time."""

from openfang.core.errors import UserError

PART_CHARS = 8000


def one_part(text: str, part: int) -> str:
    parts = max(1, -(-len(text) // PART_CHARS))
    if not 1 <= part <= parts:
        raise UserError(f"There is no part {part}: the text has {parts}.")
    piece = text[(part - 1) * PART_CHARS : part * PART_CHARS]
    return piece if parts == 1 else f"{piece}\n[part {part} of {parts}]"
