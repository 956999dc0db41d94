"""XML from strangers, perhaps in a zip: parsed within limits, and with no entity of its own."""

import html
import io
import re
import zipfile
import zlib
from dataclasses import replace
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from hintwise.levels.crossword.formats.published import check_file_size
from hintwise.levels.errors import LevelError
from hintwise.levels.limits import MAX_NESTING
from hintwise.levels.source import Source

MAX_MEGABYTES = 8
MAX_TAGS = 200_000
MAX_FILES_IN_ZIP = 100

ZIP_SIGNATURE = b"PK\x03\x04"

_ZIP_DIRECTORY_ENTRY = b"PK\x01\x02"
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError)
_DECLARATION = re.compile(r"\A[^<]*+(<\?xml[^>]*+>)?")  # with any empty lines or title above it


def unpacked(source: Source) -> Source:
    """The XML in a source that may be a zip. Raises LevelError."""
    check_file_size(source.data, MAX_MEGABYTES, "XML or a zip")
    return replace(source, data=_unzipped(source.data)) if source.data.startswith(ZIP_SIGNATURE) else source


def parse_xml(source: Source) -> Element:
    """The root of the XML in a source. Names are in lower case, with no namespace. Raises LevelError."""
    if source.data.count(b"<") > MAX_TAGS:
        raise LevelError(f"has more than the limit of {MAX_TAGS:,} XML tags")
    # The text is decoded already. Its line breaks stay, so that an error names the right line.
    text = _DECLARATION.sub(lambda start: "\n" * start[0].count("\n"), source.text, count=1)
    try:
        return _Parser().parse(text)
    except expat.ExpatError as error:
        raise LevelError(f"line {error.lineno}: not valid XML ({expat.ErrorString(error.code)})") from None


def _unzipped(data: bytes) -> bytes:
    """The first XML file in a zip."""
    if data.count(_ZIP_DIRECTORY_ENTRY) > MAX_FILES_IN_ZIP:
        raise LevelError(f"is a zip of more than the limit of {MAX_FILES_IN_ZIP} files")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # Only these methods unpack a little at a time, so that a small file cannot fill the memory.
            methods = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
            members = [member for member in archive.infolist() if member.compress_type in methods]
            content = next((_start(archive, member) for member in members if _is_xml(archive, member)), None)
    except _ZIP_ERRORS:
        raise LevelError("is a zip that is damaged, cut off or locked with a password") from None
    if content is None:
        raise LevelError("is a zip with no JPZ crossword in it: unpack it, and open one of its files")
    check_file_size(content, MAX_MEGABYTES, "unpacked XML")
    return content


def _is_xml(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bool:
    return b"<" in _start(archive, member, length=8)  # a byte order mark may come first


def _start(archive: zipfile.ZipFile, member: zipfile.ZipInfo, length: int = MAX_MEGABYTES * 2**20 + 1) -> bytes:
    with archive.open(member) as stream:
        return stream.read(length)


class _Parser:
    """Builds a tree with expat, which stops at once when a handler raises."""

    def __init__(self) -> None:
        self._builder = TreeBuilder()
        self._depth = 0

    def parse(self, text: str) -> Element:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._builder.data
        parser.StartDoctypeDeclHandler = self._refuse_doctype
        # Setters' programs write HTML's entities, such as &nbsp;. This reports them as skipped, and loads nothing.
        parser.UseForeignDTD(True)
        parser.SkippedEntityHandler = lambda name, _: self._builder.data(html.unescape(f"&{name};"))
        parser.Parse(text, True)
        return self._builder.close()

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise LevelError(f"tags are nested deeper than the limit of {MAX_NESTING}")
        self._builder.start(_local(name), {_local(key): value.strip() for key, value in attributes.items()})

    def _end(self, name: str) -> None:
        self._depth -= 1
        self._builder.end(_local(name))

    def _refuse_doctype(self, *_: object) -> None:
        raise LevelError("has a DOCTYPE, which could name other files, and which no crossword needs")


def _local(name: str) -> str:
    return name.rpartition(":")[2].lower()
