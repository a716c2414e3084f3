"""Reads users' text files, so that a BOM or Windows line ends never matter."""

import codecs
import os
import stat
import unicodedata
from pathlib import Path

from judge.runner.model import MB, JudgeError

MAX_FILE_MB = 512
ARCHIVE_MAGIC = (b"PK\3\4", b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!", b"BZh", b"\xfd7zXZ")


def read_bytes(path: Path, max_mb: int = MAX_FILE_MB) -> bytes:
    status = os.stat(path)
    if not stat.S_ISREG(status.st_mode):  # a named pipe would hang
        raise JudgeError(f"{path} is not a regular file")
    if status.st_size > max_mb * MB:
        raise JudgeError(f"{path} is larger than the limit of {max_mb} MB")
    with open(path, "rb", buffering=0) as file:
        return file.readall()


def read_clean(path: Path) -> bytes:
    return clean(read_bytes(path), str(path))


def clean(data: bytes, origin: str) -> bytes:
    """UTF-8 with no BOM and no CRLF, whose last line is ended."""
    if b"\0" in data or not is_utf8(data):
        if data.startswith(ARCHIVE_MAGIC) or data[257:262] == b"ustar":
            raise JudgeError(f"{origin} is an archive: unpack it first")
        raise JudgeError(f"{origin} is not UTF-8 text (UTF-16 or CP949?): save it again as UTF-8")
    data = without_bom_and_crlf(data)
    return data + b"\n" if data and not data.endswith((b"\n", b"\r")) else data


def without_bom_and_crlf(data: bytes) -> bytes:
    data = data.removeprefix(codecs.BOM_UTF8)
    return data.replace(b"\r\n", b"\n") if b"\r" in data else data


def with_newlines(data: bytes) -> bytes:
    """For a text whose lines may end in a lone CR."""
    return data.replace(b"\r", b"\n")


def is_utf8(data: bytes) -> bool:
    try:
        if not data.isascii():
            data.decode()
    except UnicodeDecodeError:
        return False
    return True


def composed(name: str) -> str:
    """macOS may store Hangul as separate letters, while keyboards type whole syllables."""
    return unicodedata.normalize("NFC", name)
