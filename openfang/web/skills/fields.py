"""A page's form fields, for a skill that needs no more of the scene."""

from openfang.session.session import Session
from openfang.web.scene.fields import FormField, with_kinds


async def read_fields(session: Session) -> list[FormField]:
    fields = [FormField(**facts) for frame in await session.call_frames("readFields") for facts in frame or []]
    return with_kinds([field for field in fields if field.usable])
