"""XML from strangers, perhaps in a zip: parsed within limits, and with no entity of its own."""

import html
import io
import re
import zipfile
import zlib
from dataclasses import replace
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from hintwise.levels.errors import LevelError
from hintwise.levels.limits import MAX_NESTING, check_count, check_file_size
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
    check_file_size(source.data, MAX_MEGABYTES, "unpacked XML")
    check_count(source.data.count(b"<"), MAX_TAGS, "XML tags")
    # The text is decoded already. Its line breaks stay, so that an error names the right line.
    text = _DECLARATION.sub(lambda start: "\n" * start[0].count("\n"), source.text, count=1)
    try:
        return _tree(text)
    except expat.ExpatError as error:
        raise LevelError(f"line {error.lineno}: not valid XML ({expat.ErrorString(error.code)})") from None


def _unzipped(data: bytes) -> bytes:
    """The first XML file in a zip, cut off just past the limit."""
    check_count(data.count(_ZIP_DIRECTORY_ENTRY), MAX_FILES_IN_ZIP, "files")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # Only these methods unpack a little at a time, so that a small file cannot fill the memory.
            for member in archive.infolist():
                if member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    with archive.open(member) as stream:
                        if b"<" in (start := stream.read(8)):  # a byte order mark may come first
                            return start + stream.read(MAX_MEGABYTES * 2**20)
    except _ZIP_ERRORS:
        raise LevelError("is a zip that is damaged, cut off or locked with a password") from None
    raise LevelError("is a zip with no JPZ crossword in it: unpack it, and open one of its files")


def _tree(text: str) -> Element:
    """Built with expat itself, which stops at once when a handler raises."""
    builder = TreeBuilder()
    open_tags: list[Element] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        open_tags.append(builder.start(_local(name), {_local(key): value.strip() for key, value in attributes.items()}))
        if len(open_tags) > MAX_NESTING:
            raise LevelError(f"tags are nested deeper than the limit of {MAX_NESTING}")

    def refuse_doctype(*_: object) -> None:
        raise LevelError("has a DOCTYPE, which could name other files, and which no crossword needs")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: builder.end(open_tags.pop().tag)
    parser.CharacterDataHandler = builder.data
    parser.StartDoctypeDeclHandler = refuse_doctype
    # Setters' programs write HTML's entities, such as &nbsp;. This reports them as skipped, and loads nothing.
    parser.UseForeignDTD(True)
    parser.SkippedEntityHandler = lambda name, _: builder.data(html.unescape(f"&{name};"))
    parser.Parse(text, True)
    return builder.close()


def _local(name: str) -> str:
    return name.rpartition(":")[2].lower()
