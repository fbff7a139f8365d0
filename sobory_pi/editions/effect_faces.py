"""Reads and writes a set of die faces, such as `even`, `1-3` or `1 or 4-5`."""

import re

from sobory_pi.game.cards import EVEN, ODD, Faces

_NAMED = {"even": EVEN, "odd": ODD}


def faces_named(text: str) -> Faces:
    """Returns the faces in a list, or none if it names a face twice or one that no die has."""
    parts = [_run_named(part) for part in re.split(r", ?| or ", text)]
    faces = sorted(face for part in parts for face in part)
    return tuple(faces) if all(parts) and len(faces) == len(set(faces)) else ()


def format_faces(faces: Faces) -> str:
    for name, named in _NAMED.items():
        if faces == named:
            return name
    firsts = [face for face in faces if face - 1 not in faces]
    lasts = [face for face in faces if face + 1 not in faces]
    runs = zip(firsts, lasts, strict=True)
    return " or ".join(f"{first}-{last}" if first < last else str(first) for first, last in runs)


def _run_named(word: str) -> Faces:
    if found := re.fullmatch(r"([1-6])(?:-([1-6]))?", word):
        return tuple(range(int(found[1]), int(found[2] or found[1]) + 1))
    return _NAMED.get(word, ())
