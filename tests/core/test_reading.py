import io

import pytest

from openfang.core.errors import ActionError, UserError
from openfang.system.documents import file_text
from openfang.system.text_files import decode, read_stream, read_unicode


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Zoë", "cp1252"),
        ("José Muñoz, Renée Côté", "cp1252"),
        ("O’Brien, 5 €", "cp1252"),
        ("Łukasz Żak, Małgorzata Wąs", "cp1250"),
        ("Jiří Dvořák, Tomáš", "cp1250"),
        ("Иван Петров, Ольга", "cp1251"),
        ("Νίκος, Μαρία", "cp1253"),
        ("Ayşe Yılmaz, Çağrı", "cp1254"),
        ("山田太郎, 佐藤花子", "cp932"),
        ("王伟, 李娜", "gbk"),
        ("김민준, 이서연", "cp949"),
        ("José, Renée", "mac-roman"),
        *(("Zoë 😀", each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-32")),
        ("Zoë", "utf-16-le"),
    ],
)
def test_text_is_read_as_it_was_saved(names, encoding):
    text = "name,email\n" + "".join(f"{name},a@example.com\n" for name in names.split(", "))

    assert decode(text.replace("\n", "\r\n").encode(encoding), "file").text == text


def test_a_letter_far_into_a_file_counts():
    text = "Ada,a@example.com\n" * 50_000 + "Zoë"

    assert decode(text.encode(), "file").text == text


@pytest.mark.parametrize(("encoding", "said"), [("utf-8", "line 2: this is not UTF-8"), ("rot13", "no encoding")])
def test_a_named_encoding_is_never_replaced_by_a_guess(encoding, said):
    with pytest.raises(UserError, match=said):
        decode(b"name\nZo\xeb\n", "file", encoding=encoding)


def test_a_secret_is_never_guessed_at_or_quoted(tmp_path):
    (path := tmp_path / "password").write_bytes("hünter2".encode("cp1252"))

    with pytest.raises(UserError, match="Save it as UTF-8") as refused:
        read_unicode(path)

    assert "nter2" not in str(refused.value)


def test_reading_stops_at_the_limit():
    stream = io.BytesIO(b"x" * 1000)

    with pytest.raises(UserError, match="larger than 10 bytes"):
        read_stream(stream, "It", 10)

    assert stream.tell() == 11
    assert read_stream(io.BytesIO(b"x" * 10), "It", 10) == b"x" * 10


def test_a_tool_reads_a_legacy_file_and_refuses_a_binary_one(tmp_path):
    (path := tmp_path / "notes").write_bytes("Чайник стоит недорого".encode("cp1251"))
    assert file_text(path) == "Чайник стоит недорого"

    path.write_bytes(bytes(range(256)))
    with pytest.raises(ActionError, match="not text"):
        file_text(path)
