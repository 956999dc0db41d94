"""What every reader is handed: a file's bytes and clean text, and the user's options."""

from __future__ import annotations

import os
import re
import unicodedata
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from hintwise.levels.errors import Choice, Doubt, LevelError
from hintwise.levels.limits import MAX_BYTES

SAMPLE = 20_000  # characters that are enough to tell a format by
_CODE_PAGES = {  # that the window offers
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
}

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# One code page for each alphabet. No detector tells two of the same alphabet apart in a short file.
_GUESSED_CODE_PAGES = ("cp1252", "cp1251", "cp1253")
_NOT_ASCII = re.compile(rb"[\x80-\xff]")
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_XML_CODE_PAGE = re.compile(rb"""<\?xml[^>]{0,80}encoding=["']((?:windows|iso|koi8)-[\w-]{1,9})""", re.IGNORECASE)
_LONGEST_WORD = 24
_SAMPLE_WORDS = 6
_WHICH_WORDS = "Which words look right?"
_SAMPLE_BYTES = 100_000
_NOT_TEXT = "is not text, nor any kind of file that Hintwise reads"
_ENCODING_ADVICE = "name its code page with --encoding, or save it as UTF-8"
_BYTE_ORDER_MARK, _NO_BREAK_SPACE, _DOS_END_OF_FILE = "\ufeff", "\xa0", "\x1a"
_MARKDOWN_FENCE = re.compile(r"^[ \t]*+```\w*+[ \t]*+$", re.MULTILINE)  # around text from a chat or a forum
_JSON_START = re.compile(
    r"""\s* (
        \{ \s* ( ["'“}] | [^\W\d]{2} | $ )  # an object, even if its first key is badly quoted
      | \[ \s* ( \{ | \] | $ )              # a list of objects: a list of numbers is typed tiles
      | \[{8}                               # deeper than typed tiles go
    )""",
    re.VERBOSE,
)

Line = tuple[int, str]  # its number in the file, and its text


@dataclass(frozen=True)
class ReadOptions:
    """What the user said about how to read a file. None leaves the choice to the reader."""

    encoding: str | None = None  # the code page of text that is not Unicode
    puzzle: str | None = None  # "maze": only that puzzle's readers are asked
    # These two replace what the level says, after it is read. A reader need only keep quiet about its own guess.
    start: str | None = None  # "ROW,COL", a maze's sign, or a knight's "a1"
    goal: str | None = None  # "ROW,COL", a maze's sign, or a sliding goal's name or tiles
    wall: str | None = None  # the signs that are wall in a text maze: "X" or "-1,#"
    likely_puzzle: str | None = None  # "crossword", after --words: a grid that could be one is one

    @property
    def wanted_puzzle(self) -> str | None:
        """The puzzle that was named, or that --wall implies."""
        return "maze" if self.puzzle is None and self.wall is not None else self.puzzle

    def __post_init__(self) -> None:
        if self.encoding is not None:
            try:
                "a".encode(self.encoding)
            except (LookupError, ValueError):
                name = self.encoding[:40]
                raise LevelError(f'there is no encoding "{name}": name one such as cp1250 or cp1251') from None


NO_OPTIONS = ReadOptions()


@dataclass(frozen=True)
class Source:
    """The content of a file, of standard input, or of the clipboard."""

    data: bytes
    name: str = ""  # the file's name, if it has one
    folder: Path = field(default_factory=Path.cwd)  # paths in the content are relative to this
    options: ReadOptions = NO_OPTIONS

    @classmethod
    def of_file(cls, path: Path, options: ReadOptions = NO_OPTIONS) -> Source:
        """Read a file. Raises LevelError."""
        try:
            with path.open("rb") as stream:
                return cls(read_bounded(stream), path.name, path.absolute().parent, options)
        except OSError as error:
            raise LevelError(f"cannot be read: {error.strerror or error}".lower()) from None

    @classmethod
    def of_text(cls, text: str, options: ReadOptions = NO_OPTIONS) -> Source:
        """Take typed or pasted text."""
        return cls(text.encode("utf-8", "replace"), options=options)

    def with_options(self, **options: str) -> Source:
        """The same content, to be read with these options too."""
        return replace(self, options=replace(self.options, **options))

    @property
    def suffix(self) -> str:
        """The name's extension in lower case, with its dot."""
        return Path(self.name).suffix.lower()

    @cached_property
    def text(self) -> str:
        """The content as text, with "\\n" between lines and accents composed. Raises LevelError."""
        text = self._decode().replace("\r\n", "\n").replace("\r", "\n")
        text = text.replace(_BYTE_ORDER_MARK, "").replace(_NO_BREAK_SPACE, " ").removesuffix(_DOS_END_OF_FILE)
        if "```" in text:
            text = _MARKDOWN_FENCE.sub("", text)
        return unicodedata.normalize("NFC", text)

    @cached_property
    def head(self) -> str:
        """The start of the text, without leading space: enough to recognise a format by."""
        return self.text.lstrip()[:SAMPLE]

    @property
    def is_json(self) -> bool:
        """Whether the text begins as a JSON object does, or a list of them."""
        return bool(_JSON_START.match(self.head))

    @cached_property
    def lines(self) -> list[Line]:
        """The lines that are not empty, without trailing spaces."""
        return [(number, line.rstrip()) for number, line in enumerate(self.text.split("\n"), 1) if line.strip()]

    @cached_property
    def doubts(self) -> list[Doubt]:
        """The guess at the code page, if the content is text that is not Unicode and nothing says which it is in."""
        if self._named or b"\0" in self.data or self._detected not in _GUESSED_CODE_PAGES:
            return []
        words = list(dict.fromkeys(self._words_in_doubt))[:_SAMPLE_WORDS]
        sample = b"   ".join(word[:_LONGEST_WORD] for word in words)
        used = bytes(byte for byte in range(128, 256) if byte in self.data)
        choices = [
            Choice(code_page, f"{region} ({code_page})", sample.decode(code_page))
            for code_page, region in _CODE_PAGES.items()
            if len(used.decode(code_page, "ignore")) == len(used)  # it has a letter for each byte
        ]
        guess = f"{self.name or 'the input'} is not Unicode, so {self._detected} was assumed"
        return [Doubt(f"{guess}: if letters look wrong, {_ENCODING_ADVICE}", "encoding", _WHICH_WORDS, choices)]

    @property
    def _named(self) -> str | None:
        """The encoding that the user named, or else that the first line of XML does."""
        declared = _XML_CODE_PAGE.match(self.data)
        return declared[1].decode() if declared and not self.options.encoding else self.options.encoding

    @cached_property
    def _words_in_doubt(self) -> list[bytes]:
        """The first words that have a letter outside ASCII, which is where encodings differ."""
        first = None if self.data.isascii() else _NOT_ASCII.search(self.data)
        if first is None:
            return []
        start = max(0, first.start() - _LONGEST_WORD)
        return [word for word in _WORD.findall(self.data, start, start + _SAMPLE_BYTES) if not word.isascii()]

    @cached_property
    def _detected(self) -> str | None:
        """The encoding that chardet finds, or None if it finds no text."""
        import chardet  # here, so that a command that reads no file starts without it

        # Plain English around one "Café" would drown the evidence. Zero bytes are evidence only where they stand.
        sample = self.data if b"\0" in self.data else b" ".join(self._words_in_doubt)
        offered = _UNICODE + _GUESSED_CODE_PAGES
        return chardet.detect(sample, include_encodings=offered, compat_names=False)["encoding"]

    def _decode(self) -> str:
        encoding = self._detected
        # The user's word beats any guess. Unicode is no guess, and one flag serves both a level and its word list.
        if self._named and encoding not in _UNICODE:
            encoding = self._named
        if encoding is None:
            raise LevelError(_NOT_TEXT)
        try:
            text = self.data.decode(encoding)
        except (UnicodeError, LookupError):
            raise LevelError(f"is damaged, or is not {encoding} text: {_ENCODING_ADVICE}") from None
        if "\0" in text:
            raise LevelError(_NOT_TEXT)
        return text


def is_special_file(path: str | Path) -> bool:
    """Whether a path leads to a pipe, a device or a folder. Reading one could wait for ever, so no level may."""
    return os.path.exists(path) and not os.path.isfile(path)  # noqa: PTH110, PTH113  (these never raise)


def read_bounded(stream: BinaryIO) -> bytes:
    """All of a stream. Raises LevelError if that is more than any level needs."""
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise LevelError(f"is larger than the limit of {MAX_BYTES // 2**20} MB")
    return data
