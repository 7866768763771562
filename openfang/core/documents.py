"""The text of a file: plain, or PDF."""

import io

from openfang.core.errors import ActionError
from openfang.core.files import decode

_DEFAULT_LABELS = ("utf-8", "iso-8859-1", "us-ascii")  # which servers also give to what is in Windows-1252


def document_text(data: bytes, name: str, encoding: str | None = None) -> str:
    """`encoding` is the one that its source declares."""
    if data.startswith(b"%PDF-"):
        return _pdf_text(data, name)
    if encoding and encoding.lower() not in _DEFAULT_LABELS:
        from bs4 import UnicodeDammit  # slow to import

        return UnicodeDammit(data, user_encodings=[encoding]).unicode_markup or ""
    try:
        return decode(data)
    except UnicodeDecodeError:
        if b"\0" in data:
            raise ActionError(f"{name} is neither text nor a PDF.") from None
        return data.decode("cp1252", errors="replace")


def _pdf_text(data: bytes, name: str) -> str:
    import pypdf

    try:
        return "\n\n".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(data)).pages)
    except pypdf.errors.PyPdfError as error:
        raise ActionError(f"{name} cannot be read as a PDF: {error}.") from None
