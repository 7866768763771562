"""A page's tables as rows of text."""

from openfang.core.data import Data
from openfang.core.text import markdown_text
from openfang.session.session import Session


class Table(Data, frozen=True):
    caption: str = ""
    headers: list[str]  # empty if the table has none
    rows: list[list[str]]

    def as_markdown(self) -> str:
        width = len(self.headers or self.rows[0])
        lines = [self.headers or [""] * width, ["---"] * width, *self.rows]
        body = "\n".join(f"| {' | '.join(markdown_text(cell, 500) for cell in line)} |" for line in lines)
        return f"{markdown_text(self.caption)}\n\n{body}".lstrip()


async def read_tables(session: Session) -> list[Table]:
    return [
        Table(caption=table["caption"], headers=table["rows"].pop(0) if table["headed"] else [], rows=table["rows"])
        for frame in await session.call_frames("readTables")
        for table in frame or []
    ]
