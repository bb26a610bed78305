"""The name of a note in a web address."""

import re

from socratic_acp.notes.note import Note

_DEVICE = re.compile(r"\A(con|prn|aux|nul|com\d|lpt\d)\Z")  # No file on Windows may be called so.


def slug_of(note: Note) -> str:
    declared = note.front_matter.get("slug")
    if isinstance(declared, str) and declared:
        return slug(declared)
    stands_for_its_folder = note.path.stem.lower() in ("index", "readme")
    return slug(note.path.parent.name if stands_for_its_folder else note.path.stem)


def slug(name: str) -> str:
    spelled_out = name.lower().replace("++", "pp").replace("#", "sharp")
    return _DEVICE.sub(r"\g<0>-note", "-".join(re.findall(r"[^\W_]+", spelled_out))[:80] or "note")
