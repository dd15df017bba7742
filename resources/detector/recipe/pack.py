"""Packs pictures and their keys for train.py: python pack.py FOLDER ARCHIVE. Takes the vision benchmark's, or draw-forms.sh's."""

import io
import json
import sys
import zipfile
from pathlib import Path

import numpy as np
from network import ROLES
from PIL import Image

TOGGLES = ("checkbox", "radio", "switch")
FRAMED = ("field", "text-area", "dropdown", "button")
# A toolkit's box is up to this many pixels larger than the frame that it draws.
MOST_MARGIN = 7
FAINTEST_INK = 8


def ink_in(pixels, box):
    x, y, width, height = box
    ground = pixels[min(y + height // 2, len(pixels) - 1), max(0, x - 1)]
    return np.abs(pixels[y : y + height, x : x + width] - ground).max(2) > FAINTEST_INK


def around(ink, box):
    rows, columns = np.flatnonzero(ink.any(1)), np.flatnonzero(ink.any(0))
    return (box[0] + int(columns[0]), box[1] + int(rows[0]), int(np.ptp(columns)) + 1, int(np.ptp(rows)) + 1) if ink.any() else box


def fitted(pixels, role, box):
    """The box of what is drawn. Nothing where a toggle's mark cannot be told from its words."""
    if role not in FRAMED + TOGGLES:
        return box
    ink = ink_in(pixels, box)
    if role in ("checkbox", "radio") and box[2] > 1.4 * box[3]:
        columns = np.flatnonzero(ink.any(0))
        gaps = np.flatnonzero(np.diff(columns) > 2)
        ink[:, columns[gaps[0]] + 1 if len(gaps) else box[2] :] = False
    drawn = around(ink, box)
    if role in ("checkbox", "radio"):
        return drawn if 8 <= drawn[3] and 0.75 < drawn[2] / drawn[3] < 1.35 else None
    return drawn if role == "switch" or max(box[2] - drawn[2], box[3] - drawn[3]) <= 2 * MOST_MARGIN else box


def key_of(sample, pixels):
    is_web = sample.get("toolkit") == "web"
    elements, items = [], []
    for element in sample["elements"]:
        role, box = element["role"], tuple(element["box"][side] for side in ("x", "y", "width", "height"))
        if role not in ROLES or min(box[:2]) < 0 or min(box[2:]) < 1:
            continue
        drawn = box if is_web else fitted(pixels, role, box)
        states = {state: element.get("state", {}).get(state, False) for state in ("checked", "mixed")}
        elements.append({"role": role, "box": drawn or box, "covered": element.get("covered", False) or not drawn, **states})
        items += [box] * (role == "menu-item")
    # The benchmark lists a menu's items, and not the menu.
    complete = [*sample.get("complete", ROLES), *([] if items else ["menu"]), *([] if is_web else ["message", "dialog"])]
    return {"elements": elements, "complete": complete}


with zipfile.ZipFile(sys.argv[2], "w", zipfile.ZIP_DEFLATED) as archive:
    for path in sorted(Path(sys.argv[1]).glob("*.json")):
        picture, packed = Image.open(path.with_suffix(".png")).convert("RGB"), io.BytesIO()
        picture.save(packed, "webp", lossless=True, method=1, quality=10)
        archive.writestr(f"{path.stem}.webp", packed.getvalue(), zipfile.ZIP_STORED)
        archive.writestr(path.name, json.dumps(key_of(json.loads(path.read_text()), np.asarray(picture, np.int16))))
