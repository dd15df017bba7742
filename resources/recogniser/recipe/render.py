"""Draws shards of training lines: python render.py DATA SHARDS FIRST COUNT. A shard's number is its seed."""

import io
import pickle
import random
import sys
from collections import namedtuple
from pathlib import Path

import numpy as np
from alphabet import BAR, BARE_I, BARE_L, FOREIGN, GAP, ICON, INDEX
from faces import OVERSAMPLE, Style
from marks import mark
from PIL import Image
from texts import Texts

LINES_PER_SHARD, LINES_PER_STYLE = 12288, 24
# The network's input. app/sight/text/recognition/recogniser.ts must prepare a line in the same way.
HEIGHT, MOST_ENLARGED, SIDE = 24, 2, 4
LUMA = np.array([0.299, 0.587, 0.114])
ACROSS = [np.array([0, 0, 1, 1, 1, 0, 0]) / 3] * 3 + [
    np.convolve(LUMA, taps) / sum(taps) for taps in ([8, 77, 86, 77, 8], [1, 2, 3, 2, 1], [0, 1, 1, 1, 0])
]
DRAWN_AS = {"●": "•", "…": "..."}
# The number of each class, and the class of each letter that is drawn like another.
Labels = namedtuple("Labels", "index shapes")
LATIN = Labels(INDEX, dict(zip("аеорс", "aeopc")))


def lay_out(text, style, rng, known):
    """Pieces (coverage, x, top) and labels (class, centre), x in thirds of a pixel; and where each glyph starts."""
    pieces, labels, starts, x, at = [], [], [], 0.0, 0
    em = style.size * OVERSAMPLE
    tracking = rng.uniform(-0.02, 0.07) * em if rng.random() < 0.1 and not style.whole_pixels else 0
    snap = (lambda v: round(v / OVERSAMPLE) * OVERSAMPLE) if style.whole_pixels else (lambda v: v)
    space = style.glyph(" ")[3]
    while at < len(text):
        unit = text[at]
        if unit in "ft" and style.ligatures:
            unit = next((u for u in (text[at : at + 3], text[at : at + 2]) if u in style.ligatures), unit)
        if at and unit != GAP:
            x += snap(style.kerning(text[at - 1], unit[0]))
        at += len(unit)
        starts.append(x)
        if unit in (GAP, " "):
            wide = max(0.62 * em, 1.8 * space) + rng.random() ** 2 * 0.7 * em
            advance = snap(wide if unit == GAP else max(0.19 * em, space * style.word_spacing) + tracking)
            if labels and labels[-1][0] not in (GAP, " "):
                labels.append((unit, x + advance / 2))
            x += advance
            continue
        glyph = style.glyph(unit)
        if glyph is None:
            continue
        coverage, left, top, advance = glyph
        pieces.append((coverage, round(x) + left, top))
        meant = DRAWN_AS.get(unit) or known.shapes.get(unit, unit)
        for place, character in enumerate(meant):
            if style.faces[0].bare_stems and character in "Il":
                character = BARE_I if character == "I" else BARE_L
            centre = x + left + coverage.shape[1] * (place + 0.5) / len(meant)
            labels.append((character if character in known.index else FOREIGN, centre))
        x += snap(advance + tracking)
    return pieces, labels, starts + [x]


def skip_descenders(underline, left, depth, pieces):
    for coverage, x, top in pieces:
        crossing = np.flatnonzero(coverage[max(0, top + depth) : max(0, top + depth + 1)].sum(axis=0) > 0.3)
        if len(crossing):
            underline[:, max(0, x + crossing[0] - left - 3) : max(0, x + crossing[-1] - left + 4)] = 0


def decorate(pieces, labels, starts, style, data, rng):
    size, kind = style.size, rng.random()

    def whole(x):
        return round(x / OVERSAMPLE) * OVERSAMPLE

    def block(height, width):
        return np.ones((height, max(OVERSAMPLE, whole(width))), np.float32)

    if kind < 0.075:
        caret = rng.random() < 0.8
        beside = rng.choice([starts[0] - rng.uniform(0.15, 0.6) * size * OVERSAMPLE, starts[-1] + rng.uniform(0.15, 0.6) * size * OVERSAMPLE])
        x = whole(rng.choice([starts[-1]] * 4 + [starts[0], rng.choice(starts)]) + rng.choice([0, 0, 0, -3, 2]) if caret else beside)
        above, below = round(size * rng.uniform(0.85, 1.1)), round(size * rng.uniform(0.17, 0.32))
        bar = block(above + below, OVERSAMPLE * (2 if rng.random() < (0.5 if size > 18 else 0.2) else 1))
        pieces.append((bar * (1 if caret else rng.uniform(0.25, 1)), x, above))
        labels.append((BAR, x + bar.shape[1] / 2))
    elif kind < 0.135:
        coverage = mark(data, rng, size) * rng.choice([1, rng.uniform(0.5, 1)])
        gap = rng.uniform(0.15, 0.8) * size * OVERSAMPLE
        x = whole(starts[0] - gap - coverage.shape[1] if rng.random() < 0.7 else starts[-1] + gap)
        pieces.append((coverage, x, round(size * rng.uniform(0.25, 0.5) + coverage.shape[0] / 2)))
        labels.append((ICON, x + coverage.shape[1] / 2))
    elif kind < 0.19 and len(labels) > 1 and all(c != "_" for c, _ in labels):
        first = rng.choice([0, rng.randrange(len(starts) - 1)])
        mnemonic = rng.random() < 0.5 and labels[min(first, len(labels) - 1)][0].isalpha()
        left, right = (starts[first], starts[first + 1]) if mnemonic else (starts[0], starts[-1])
        underline, depth = block(max(1, round(size / 15)), right - left), rng.choice([1, 1, 1, 0, 2])
        if not mnemonic and rng.random() < 0.6:
            skip_descenders(underline, whole(left), depth, pieces)
        pieces.append((underline, whole(left), -depth))
    elif kind < 0.205 and len(labels) > 2:
        rule = block(1, starts[-1] * rng.uniform(0.3, 1)) * rng.uniform(0.25, 0.8)
        pieces.append((rule, 0, rng.choice([round(size) + 1, -round(size * 0.25) - 1])))
    elif kind < 0.225 and len(labels) > 3:
        for _ in range(rng.randint(1, 3)):  # the tips of letters on the next or the last line
            top = rng.choice([round(size * 0.85) + 1, -round(size * 0.22)])
            pieces.append((block(1, rng.choice([3, 3, 6, 12])) * rng.uniform(0.3, 1), whole(rng.uniform(0, starts[-1])), top))
    labels.sort(key=lambda label: label[1])


def compose(pieces, style, rng):
    """The line's coverage at screen resolution, and the x of its left edge in thirds of a pixel."""
    left = (min(x for _, x, _ in pieces) // OVERSAMPLE - rng.randint(4, 11)) * OVERSAMPLE
    width = (max(x + c.shape[1] for c, x, _ in pieces) - left) // OVERSAMPLE + 5
    above = max(top for _, _, top in pieces) + rng.randint(3, 10)
    canvas = np.zeros((above + max(c.shape[0] - top for c, _, top in pieces) + 4, width * OVERSAMPLE + 6), np.float32)
    for coverage, x, top in pieces:
        canvas[above - top : above - top + coverage.shape[0], x - left + 2 : x - left + 2 + coverage.shape[1]] += coverage
    np.minimum(canvas, 1, out=canvas)
    taps = ACROSS[0] if style.crisp else rng.choice(ACROSS[3:] if style.rasteriser == "cleartype" else ACROSS)
    line = sum(canvas[:, i : i + width * OVERSAMPLE : OVERSAMPLE] * np.float32(tap) for i, tap in enumerate(taps) if tap)
    return line ** np.float32(2 ** rng.uniform(-0.7, 0.55)), left


def degrade(coverage, size, rng):
    """Colours, rescales and compresses a line. Returns its contrast to the background, its clean coverage and the scale."""
    scale = 1
    if rng.random() < 0.13:
        scale = rng.uniform(max(0.7, 9.5 / size), 1.6) if rng.random() < 0.7 else rng.choice([1.25, 1.5, 2])
        shape = (round(coverage.shape[1] * scale), round(coverage.shape[0] * scale))
        scale = shape[0] / coverage.shape[1]
        method = rng.choice([Image.BILINEAR, Image.BILINEAR, Image.BICUBIC, Image.LANCZOS] + [Image.NEAREST] * (scale > 1))
        coverage = np.asarray(Image.fromarray(coverage).resize(shape, method))
    jpeg = rng.random() < 0.33
    contrast = rng.uniform(170, 255) if rng.random() < 0.7 else rng.uniform(90 if jpeg else 40, 170)
    paper = 255 - (255 - contrast) * rng.choice([0, rng.random()])
    grey = paper - contrast * coverage
    if rng.random() < 0.08:
        grey = grey + np.linspace(-1, 1, len(grey), dtype=np.float32)[:, None] * contrast * rng.uniform(-0.1, 0.1)
    grey = grey.clip(0, 255).astype(np.uint8)
    if jpeg:
        file = io.BytesIO()
        Image.fromarray(grey).save(file, "JPEG", quality=rng.choice([40, rng.randint(28, 55), rng.randint(35, 90)]))
        grey = np.asarray(Image.open(file, formats=["JPEG"]))
    return (np.float32(paper - (rng.uniform(0, 4) if jpeg else 0)) - grey), coverage, scale


def normalise(ink, coverage, rng):
    """Crops to the ink and scales it to the network's height. Returns the picture, the crop's left edge and the scale."""
    peak = ink.max()
    inked = (ink > peak * rng.uniform(0.18, 0.38)) & (coverage > 0.03)
    rows, columns = np.flatnonzero(inked.any(axis=1)), np.flatnonzero(inked.any(axis=0))
    if peak < 12 or not len(rows):
        return None
    loose = [rng.choice([1, 1, 2]) if rng.random() < 0.06 else 0 for _ in range(2)]
    top, bottom, left = max(0, rows[0] - 1 - loose[0]), rows[-1] + 2 + loose[1], max(0, columns[0] - 1)
    crop = (ink[top:bottom, left : columns[-1] + 2] * (255 / peak)).clip(0, 255).astype(np.uint8)
    scale = min(MOST_ENLARGED, HEIGHT / crop.shape[0])
    width, height = max(1, round(crop.shape[1] * scale)), round(crop.shape[0] * scale)
    picture = np.zeros((HEIGHT, (width + 2 * SIDE + 3) // 4 * 4), np.uint8)
    y = (HEIGHT - height) // 2
    picture[y : y + height, SIDE : SIDE + width] = Image.fromarray(crop).resize((width, height), Image.BILINEAR)
    return picture, left, width / crop.shape[1]


def sample(text, style, data, rng, known=LATIN):
    if text is None:
        coverage = mark(data, rng, style.size)
        pieces, labels = [(coverage, 0, 0)], [(ICON, coverage.shape[1] / 2)]
    else:
        pieces, labels, starts = lay_out(text.replace("...", "…") if rng.random() < 0.4 else text, style, rng, known)
        if not pieces:
            return None
        decorate(pieces, labels, starts, style, data, rng)
    coverage, origin = compose(pieces, style, rng)
    ink, coverage, resized = degrade(coverage, style.size, rng)
    normalised = normalise(ink, coverage, rng)
    if normalised is None:
        return None
    picture, left, scale = normalised
    centres = np.array([((x - origin) / OVERSAMPLE * resized - left) * scale + SIDE for _, x in labels])
    return picture, bytearray(np.array([known.index[c] for c, _ in labels], np.int16)), bytearray(centres.clip(0, picture.shape[1] - 1).astype(np.int16))


def shard(seed, data, texts):
    rng, lines = texts.rng, []
    rng.seed(seed)
    while len(lines) < LINES_PER_SHARD:
        script = rng.choices([None, "cjk", "cyrillic"], [98.2, 0.9, 0.9])[0]
        font = {"cjk": "wqy-microhei.ttc", "cyrillic": rng.choice(["LiberationSans-Regular.ttf", "NotoSans-Regular.ttf", "tahoma.ttf", "DejaVuSans.ttf"])}.get(script)
        style = Style(data, rng, font)
        for _ in range(LINES_PER_STYLE):
            text = texts.foreign(script) if script else None if rng.random() < 0.035 else texts.line()
            lines += filter(None, [sample(text, style, data, rng)])
    return lines[:LINES_PER_SHARD]


def main(shard, texts_of):
    data, folder, first, count = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]), int(sys.argv[4])
    folder.mkdir(parents=True, exist_ok=True)
    texts = texts_of(data, random.Random())
    for seed in range(first, first + count):
        (folder / f"{seed}.part").write_bytes(pickle.dumps(shard(seed, data, texts)))
        (folder / f"{seed}.part").rename(folder / f"{seed}.shard")


if __name__ == "__main__":
    main(shard, Texts)
