"""The images and other files that a book links to."""

import re
from pathlib import Path
from xml.etree.ElementTree import ParseError, fromstring

from tableside.sources.faults import Unreadable
from tableside.sources.files.decoding import read_bytes

IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".bmp", ".svg")
_OTHERS = (".pdf", ".mp3", ".ogg", ".m4a", ".wav", ".mp4", ".webm")
_SVG = "{http://www.w3.org/2000/svg}"
_ACTIVE = ("script", "foreignobject", "handler", "set", "animate", "iframe", "embed", "object")
_INERT_ADDRESS = re.compile(r"#|data:image/(png|jpeg|gif|webp)[;,]")


def checked_attachment(path: Path) -> Path:
    """Raises Unreadable for a file that is too large, or could run script on the site. Its bytes are not kept."""
    if path.suffix.lower() not in (*IMAGES, *_OTHERS):
        raise Unreadable("Only images, PDF, sound and video files are copied.")
    data = read_bytes(path)
    if path.suffix.lower() == ".svg" and not _is_only_a_drawing(data):
        raise Unreadable("This drawing is damaged, or can run script. Save it as PNG.")
    return path


def _is_only_a_drawing(data: bytes) -> bool:
    """Whether an SVG file is free of script, which would run when a reader opened the file by itself."""
    try:
        text = data.decode("utf-8")
        root = fromstring(text)
    except (ParseError, ValueError):
        return False
    if root.tag != f"{_SVG}svg" or "<?xml-stylesheet" in text or re.search(r"""encoding=["'](?!utf-8)""", text, re.I):
        return False
    for element in root.iter():
        space, _, tag = element.tag.rpartition("}")
        if tag.lower() in _ACTIVE or space.endswith(("xhtml", "MathML")):
            return False
        for name, value in element.items():
            name = name.rpartition("}")[2].lower()
            if name.startswith("on") or (name == "href" and not _INERT_ADDRESS.match(value)):
                return False
    return True
