"""A picture being drawn, and the key to what is on it. Boxes are (x, y, width, height)."""

import random
from functools import cache, lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from words import DATA

FONTS = DATA / "usr/share/fonts"
ICONS = sorted((DATA / "usr/share/icons/silk/16x16").glob("*.png"))
SIGN_FONTS = [
    (FONTS / "truetype/font-awesome/fontawesome-webfont.ttf", range(0xF000, 0xF0C6)),
    (FONTS / "truetype/material-design-icons-iconfont/MaterialIcons-Regular.ttf", range(0xE850, 0xE900)),
]
# Their outlines are those of a checkbox or a radio button.
TOGGLE_LIKE_SIGNS = {0xF046, 0xF096, 0xF04D}
OVERSAMPLING = 4


def mix(first, second, share):
    return tuple(min(255, max(0, round(a + (b - a) * share))) for a, b in zip(first, second))


def inset(box, across, down=None):
    down = across if down is None else down
    return box[0] + across, box[1] + down, box[2] - 2 * across, box[3] - 2 * down


@cache
def font(path, size):
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)


@cache
def small_icon(path, size):
    return Image.open(path).convert("RGBA").resize((size, size), Image.BILINEAR)


@cache
def disc(radius):
    large = Image.new("L", (2 * radius * OVERSAMPLING,) * 2)
    ImageDraw.Draw(large).ellipse((0, 0, large.width - 1, large.height - 1), fill=255)
    return large.reduce(OVERSAMPLING)


@lru_cache(500)
def rounded(width, height, radius):
    mask = Image.new("L", (width, height), 255)
    for right in (0, 1):
        for low in (0, 1):
            quarter = disc(radius).crop((right * radius, low * radius, (right + 1) * radius, (low + 1) * radius))
            mask.paste(quarter, (right * (width - radius), low * (height - radius)))
    return mask


class Canvas:
    def __init__(self, width, height, ground, smoothing):
        self.image = Image.new("RGB", (width, height), ground)
        self.smoothing = smoothing
        self.elements = []

    def note(self, role, box, **state):
        self.elements.append({"role": role, "box": tuple(box), **state})

    def fill(self, box, colour, radius=0, bottom_colour=None):
        x, y, width, height = map(round, box)
        if width < 1 or height < 1:
            return
        radius = min(round(radius), width // 2, height // 2)
        if bottom_colour:
            ramp = np.linspace(colour, bottom_colour, height).astype(np.uint8)[:, None]
            colour = Image.fromarray(ramp).resize((width, height), Image.NEAREST)
        self.image.paste(colour, (x, y, x + width, y + height), rounded(width, height, radius) if radius > 0 else None)

    def edges(self, box, lit, shaded=None, thickness=1):
        x, y, width, height = box
        self.fill((x, y, width, thickness), lit)
        self.fill((x, y, thickness, height), lit)
        self.fill((x, y + height - thickness, width, thickness), shaded or lit)
        self.fill((x + width - thickness, y, thickness, height), shaded or lit)

    def dotted(self, box, colour):
        x, y, width, height = box
        dots = [(x + at, y + side) for at in range(0, width, 2) for side in (0, height - 1)]
        dots += [(x + side, y + at) for at in range(0, height, 2) for side in (0, width - 1)]
        ImageDraw.Draw(self.image).point(dots, colour)

    def stroke(self, box, points, colour, thickness=0):
        """Points are shares of the box. With no thickness, the shape is filled."""
        x, y, width, height = (round(side) for side in box)
        factor = 1 if self.smoothing == "none" else OVERSAMPLING
        mask = Image.new("L", (max(1, width) * factor, max(1, height) * factor))
        placed = [(across * (mask.width - 1), down * (mask.height - 1)) for across, down in points]
        if thickness:
            ImageDraw.Draw(mask).line(placed, 255, max(1, round(thickness * factor)))
        else:
            ImageDraw.Draw(mask).polygon(placed, 255)
        self.image.paste(colour, (x, y), mask.reduce(factor))

    def shadow(self, box, spread, strength):
        x, y, width, height = box
        mask = Image.new("L", (width + 4 * spread, height + 4 * spread))
        mask.paste(round(255 * strength), (2 * spread, 2 * spread, 2 * spread + width, 2 * spread + height))
        self.image.paste((0, 0, 0), (x - 2 * spread, y - 2 * spread + (spread + 1) // 2), mask.filter(ImageFilter.BoxBlur(spread)))

    def text(self, box, words, face, colour, align=0):
        """Centred in the box's height and cut at its sides. `align` runs from 0 for left to 1 for right. Gives the words' box."""
        x, y, width, height = map(round, box)
        length, tall = min(width, round(face.getlength(words)) + 1), round(face.size * 1.3)
        x, y = x + round((width - length) * align), y + (height - tall) // 2
        if length < 2:
            return x, y, 0, tall
        mask = Image.new("L", (length, tall))
        pen = ImageDraw.Draw(mask)
        pen.fontmode = "1" if self.smoothing == "none" else "L"
        pen.text((0, face.size), words, 255, face, anchor="ls")
        if self.smoothing == "subpixel":
            cover = np.asarray(mask, np.float32) / 255
            shares = np.stack([0.65 * cover + 0.35 * np.roll(cover, 1, 1), cover, 0.65 * cover + 0.35 * np.roll(cover, -1, 1)], 2)
            under = np.asarray(self.image.crop((x, y, x + length, y + tall)), np.float32)
            self.image.paste(Image.fromarray((under + (np.float32(colour) - under) * shares).astype(np.uint8)), (x, y))
        else:
            self.image.paste(colour, (x, y), mask)
        return x, y, length, tall

    def icon(self, box, size, colour=None):
        """In the middle of the box: a coloured picture, or a sign of one colour."""
        x, y = round(box[0] + (box[2] - size) / 2), round(box[1] + (box[3] - size) / 2)
        if colour is None:
            picture = small_icon(random.choice(ICONS), size)
            self.image.paste(picture, (x, y), picture)
            return
        path, codes = random.choice(SIGN_FONTS)
        code = random.choice(codes)
        sign = chr(codes[2] if code in TOGGLE_LIKE_SIGNS else code)
        ImageDraw.Draw(self.image).text((x + size / 2, y + size / 2), sign, colour, font(path, size), anchor="mm")

    def cover(self, box):
        """Drops what a layer hides. What it hides in part is neither right nor wrong to find."""
        x, y, width, height = box
        kept = []
        for element in self.elements:
            left, top, across, down = element["box"]
            hidden = max(0, min(x + width, left + across) - max(x, left)) * max(0, min(y + height, top + down) - max(y, top))
            if hidden < across * down:
                kept.append({**element, "covered": True} if hidden else element)
        self.elements = kept
