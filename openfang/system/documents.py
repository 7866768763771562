"""The text of a file or of a server's answer: plain, or PDF."""

import io
from pathlib import Path

from openfang.core.errors import ActionError, UserError
from openfang.system.text_files import decode, read_bytes

MAX_FILE_BYTES = 50_000_000
_PDF = b"%PDF-"


def file_text(path: Path) -> str:
    try:
        data = read_bytes(path, MAX_FILE_BYTES)
        return _pdf_text(data, path.name) if data.startswith(_PDF) else decode(data, path.name, errors="replace").text
    except UserError as error:
        raise ActionError(str(error)) from None


def response_text(body: bytes, content_type: str, url: str) -> str:
    """Return a response's text, decoded as a browser does it: a charset in the header or the markup counts."""
    if body.startswith(_PDF):
        return _pdf_text(body, url)
    from w3lib.encoding import html_to_unicode

    _, text = html_to_unicode(content_type, body, url=url)
    if "\0" in text and not content_type.startswith("text/"):
        raise ActionError(f"{url} is neither text nor a PDF.")
    return text.replace("\r\n", "\n")


def _pdf_text(data: bytes, name: str) -> str:
    import pypdf

    try:
        return "\n\n".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(data)).pages)
    except pypdf.errors.PyPdfError as error:
        raise ActionError(f"{name} cannot be read as a PDF: {error}.") from None
