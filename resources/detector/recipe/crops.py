"""An endless stream of damaged crops, each with what the network should say of its cells."""

import io
import json
import random
import zipfile

import numpy as np
import pages
import torch
from network import CELL, PLANES, ROLES, STATES
from PIL import Image

WIDTH, HEIGHT = 640, 448
COLUMNS, ROWS = WIDTH // CELL, HEIGHT // CELL
PLANE_OF = {role: at for at, plane in enumerate(PLANES) for role in plane}
NOTHING, UNKNOWN = -1, -2
# For each plane, the number of cells at which a thing's cells weigh as much as empty ones. Smaller things' weigh more.
USUAL_CELLS = [40, 150, 300]
PICTURES_HELD, CROPS_A_PICTURE = 16, 3


def damaged(picture):
    """As a remote session, or a program that is enlarged as a bitmap, would show it."""
    if random.random() < 0.22:
        packed = io.BytesIO()
        picture.save(packed, "jpeg", quality=random.randint(25, 90), subsampling=random.choice([0, 2, 2]))
        return Image.open(packed)
    return picture.point(lambda level: level & 0xF8) if random.random() < 0.04 else picture


def cells_of(left, top, right, bottom):
    """Those whose middle is in a box."""
    first = lambda side: int(np.ceil(side / CELL - 0.5))
    return slice(first(top), first(bottom)), slice(first(left), first(right))


def answers(elements, width, height):
    """`elements` have boxes as (left, top, right, bottom) in the crop, of which `width` by `height` is picture."""
    roles = np.full((len(PLANES), ROWS, COLUMNS), NOTHING, np.int8)
    sides = np.zeros((len(PLANES), 4, ROWS, COLUMNS), np.float32)
    weights = np.ones((len(PLANES), ROWS, COLUMNS), np.float16)
    states = np.zeros((len(STATES), ROWS, COLUMNS), np.uint8)
    area = lambda box: (box[2] - box[0]) * (box[3] - box[1])
    for one in sorted(elements, key=lambda one: (not one.get("covered"), one["role"] not in PLANES[2], -area(one["box"]))):
        box = (max(0, one["box"][0]), max(0, one["box"][1]), min(width, one["box"][2]), min(height, one["box"][3]))
        if box[2] <= box[0] or box[3] <= box[1]:
            continue
        plane, cells = PLANE_OF[one["role"]], cells_of(*box)
        is_scrap = area(box) < area(one["box"]) * 0.7 and min(box[2] - box[0], 4 * (box[3] - box[1])) < (48 if plane == 0 else 200)
        if one.get("covered") or is_scrap or area(box) > 0.9 * width * height:
            roles[plane][cells] = UNKNOWN
            continue
        if plane == 2:
            roles[:2, cells[0], cells[1]] = NOTHING
        roles[plane][cells] = ROLES.index(one["role"])
        sides[plane, :, cells[0], cells[1]] = np.float32(box)[:, None, None]
        weights[plane][cells] = np.clip((USUAL_CELLS[plane] * CELL**2 / area(box)) ** 0.5, 0.3, 4)
        states[:, cells[0], cells[1]] = np.uint8([one.get(state, False) for state in STATES])[:, None, None]
    return roles, sides, weights, states


def crop(picture, elements, complete):
    zoom = random.uniform(0.8, 1.5) if random.random() < 0.2 else 1
    across, down = min(picture.width - CELL, int(WIDTH / zoom)), min(picture.height - CELL, int(HEIGHT / zoom))
    # The sides of a window are drawn as often as its middle.
    x, y = (min(spare, max(0, random.randint(-spare // 3, spare * 4 // 3))) for spare in (picture.width - across, picture.height - down))
    width, height = min(WIDTH, round(across * zoom)), min(HEIGHT, round(down * zoom))
    part = picture.crop((x, y, x + across, y + down))
    if zoom != 1:
        part = part.resize((width, height), random.choice([Image.BILINEAR, Image.BICUBIC]))
    pixels = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
    pixels[:height, :width] = damaged(part)
    placed = lambda left, top, wide, high: tuple(zoom * side for side in (left - x, top - y, left + wide - x, top + high - y))
    moved = [{**one, "box": placed(*one["box"])} for one in elements]
    return pixels, np.int32([width, height]), np.array([role in complete for role in ROLES]), *answers(moved, width, height)


class Crops(torch.utils.data.IterableDataset):
    """`shares` gives each archive's share of the pictures. The rest are made up as they are needed."""

    def __init__(self, shares):
        self.shares = shares

    def __iter__(self):
        archives = [zipfile.ZipFile(path) for path in self.shares]
        names = {archive: [name[:-5] for name in archive.namelist() if name.endswith(".json")] for archive in archives}
        held = []
        while True:
            [archive] = random.choices([*archives, None], [*self.shares.values(), 1 - sum(self.shares.values())])
            if archive:
                name = random.choice(names[archive])
                key = json.loads(archive.read(f"{name}.json"))
                held.append((Image.open(io.BytesIO(archive.read(f"{name}.webp"))).convert("RGB"), key["elements"], key["complete"]))
            else:
                try:
                    held.append((*pages.page(), ROLES))
                except (ValueError, IndexError, ZeroDivisionError):
                    # Once in a long while, random sizes leave a part no room.
                    continue
            del held[:-PICTURES_HELD]
            for _ in range(CROPS_A_PICTURE):
                yield crop(*random.choice(held))
