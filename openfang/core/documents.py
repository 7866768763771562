"""The text of a file: plain, or PDF."""

import io

from openfang.core.errors import ActionError
from openfang.core.files import decode


def document_text(data: bytes, name: str) -> str:
    if data.startswith(b"%PDF-"):
        return _pdf_text(data, name)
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
