"""The training fonts, and the ways in which a screen rasterises them."""

from functools import cache
from pathlib import Path

import cairo
import freetype as ft
import numpy as np
from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont

# Glyphs are drawn three times as wide, so that one picture serves grey and subpixel antialiasing.
OVERSAMPLE = 3


def web(name):
    return [f"{name}-latin-400-normal.woff", f"{name}-latin-700-normal.woff"]


def trio(name, regular="-Regular", ending="ttf", italic="-Italic"):
    return [f"{name}{style}.{ending}" for style in (regular, "-Bold", italic)]


# (weight, files): the regular face, then the bold one, then any others.
# Kept out for the benchmark: Lato, PT Sans, Clear Sans, Oxygen, Caladea, JetBrains Mono.
FAMILIES = [
    (11, trio("LiberationSans")), (8, trio("DejaVuSans", "", italic="-Oblique")),
    (6, trio("OpenSans") + ["OpenSans-Semibold.ttf", "OpenSans-Light.ttf"]), (5, trio("NotoSans")),
    (6, ["tahoma.ttf", "tahomabd.ttf"]), (5, trio("Carlito")), (4, trio("Roboto") + ["Roboto-Medium.ttf", "Roboto-Light.ttf"]),
    (4, trio("Inter", ending="otf") + ["Inter-Medium.otf"]), (3, trio("Cantarell", ending="otf")[:2]),
    (2, trio("DejaVuSansCondensed", "")[:2]), (1, trio("RobotoCondensed")[:2]), (2, trio("NimbusSans", ending="otf")),
    (1, trio("NimbusSansNarrow", ending="otf")[:2]), (1.5, ["FreeSans.ttf", "FreeSansBold.ttf"]),
    (0.7, ["URWGothic-Book.otf", "URWGothic-Demi.otf"]), (0.5, trio("ComicNeue", ending="otf")[:2]),
    *((1.1, web(name)) for name in (Path(__file__).parent / "web-fonts.txt").read_text().split()),
    (2, web("hind")), (1, web("source-sans-3")), (1, web("ubuntu")),
    (4, trio("LiberationSerif")), (1.5, trio("DejaVuSerif", "")), (1.5, trio("NotoSerif")),
    (1, trio("CharisSIL")), (0.6, ["P052-Roman.otf", "P052-Bold.otf"]), (0.6, ["FreeSerif.ttf", "FreeSerifBold.ttf"]),
    (3, trio("LiberationMono")), (3, trio("DejaVuSansMono", "")[:2]), (1.2, trio("NimbusMonoPS", ending="otf")[:2]),
    (0.6, ["FreeMono.ttf", "FreeMonoBold.ttf"]), (1.2, ["Inconsolata.otf"]), (0.6, trio("Hack")[:2]), (1, trio("NotoSansMono")[:2]),
    (2, ["ms_sans_serif.ttf"]), (0.7, ["system.ttf", "fixedsys.ttf", "courier.ttf"]),
    (1.2, [f"helv{s}-ISO8859-1.pcf.gz" for s in ("R12", "B12", "R10", "R14")]),
    (0.8, [f"{s}-ISO8859-1.pcf.gz" for s in ("6x13", "7x13B", "7x14", "8x13", "9x15")]),
]

# How a glyph is hinted and filled: FreeType's load flags, and how often.
RASTERISERS = {
    "unhinted": (ft.FT_LOAD_NO_HINTING | ft.FT_LOAD_NO_BITMAP, 14),
    "light": (ft.FT_LOAD_TARGET_LIGHT | ft.FT_LOAD_FORCE_AUTOHINT | ft.FT_LOAD_NO_BITMAP, 32),
    "native": (ft.FT_LOAD_NO_BITMAP, 20),
    "full": (ft.FT_LOAD_FORCE_AUTOHINT | ft.FT_LOAD_NO_BITMAP, 10),
    "cleartype": (ft.FT_LOAD_TARGET_MONO | ft.FT_LOAD_NO_BITMAP, 9),  # smoothed across, never down
    "mono": (ft.FT_LOAD_TARGET_MONO, 11),
    "cairo": (ft.FT_LOAD_NO_HINTING | ft.FT_LOAD_NO_BITMAP, 4),
}

# x3270's bitmap fonts have no Unicode table, and keep their glyphs in this order. ¤ stands for one that is not used.
ORDER_3270 = (
    "¤¤€¤¤¤¤¤><[])(}{ ='\"/\\|¤?!$¢£¥¤¤0123456789ß§#@%_&-.,:+¤¤°·^~¤`¤¤"
    "àèìòùãõÿÝýé¤¤¤üçäëïöµâêîôûá×íóúñÀÈÌÒÙÃÕ¤²³¤¤«»¡¿ÄËÏÖÜÂÊÎÔÛÁÉÍÓÚÑ"
    "abcdefghijklmnopqrstuvwxyzæøå÷¤¤ABCDEFGHIJKLMNOPQRSTUVWXYZÆØÅÇ;*"
)


@cache
def files(data):
    return {path.name: path for path in sorted(Path(data).rglob("*.*"))}


class Face:
    def __init__(self, path):
        self.face = ft.Face(str(path))
        self.bitmap_only = "pcf" in path.name or (path.parent.parent.name == "wine" and "tahoma" not in path.name)
        self.is_3270 = self.bitmap_only and path.name.startswith("3270")
        if self.is_3270:
            self.face.set_charmap(self.face.charmaps[0])
        self.tables = None if self.bitmap_only else TTFont(str(path), lazy=True, fontNumber=0)
        self.ligatures = self.read_ligatures() if self.tables and "GSUB" in self.tables else {}
        self.bare_stems = self.is_bare("I") and self.is_bare("l")

    def index(self, character):
        """The number of a character's glyph, or 0 where the face has none."""
        if self.is_3270:
            return self.face.get_char_index(ORDER_3270.index(character)) if character in ORDER_3270 else 0
        return self.face.get_char_index(character)

    def read_ligatures(self):
        table, found = self.tables["GSUB"].table, {}
        lookups = {i for r in table.FeatureList.FeatureRecord if r.FeatureTag == "liga" for i in r.Feature.LookupListIndex}
        for subtable in (s for i in sorted(lookups) for s in table.LookupList.Lookup[i].SubTable):
            for first, ligatures in getattr(getattr(subtable, "ExtSubTable", subtable), "ligatures", {}).items():
                for ligature in ligatures:
                    if first in ("f", "t") and all(len(c) == 1 for c in ligature.Component):
                        found[first + "".join(ligature.Component)] = self.tables.getGlyphID(ligature.LigGlyph)
        return found

    def is_bare(self, letter):
        if not self.index(letter):
            return False
        self.resize(64, 1)
        self.face.load_glyph(self.index(letter), ft.FT_LOAD_RENDER)
        widths = pixels(self.face.glyph.bitmap).sum(axis=1)
        return widths.max() < 1.2 * np.median(widths)

    def resize(self, size, stretch):
        if self.bitmap_only:
            sizes = [abs(s.y_ppem / 64 - size) for s in self.face.available_sizes]
            self.face.select_size(sizes.index(min(sizes)))
        else:
            self.face.set_char_size(0, round(size * 64), 72, 72)
        self.face.set_transform(ft.Matrix(round(0x10000 * stretch), 0, 0, 0x10000), ft.Vector(0, 0))


@cache
def face(data, name):
    return Face(files(data)[name])


def faces_of(data, name):
    """A web font comes as one file for each script."""
    names = dict.fromkeys(name.replace("-latin-", f"-{part}-") for part in ("latin", "latin-ext", "cyrillic", "cyrillic-ext", "greek"))
    return [face(data, each) for each in names if each in files(data)]


def pixels(bitmap):
    if not bitmap.rows or not bitmap.width:
        return np.zeros((0, 0), np.float32)
    rows = np.ctypeslib.as_array(bitmap._FT_Bitmap.buffer, (bitmap.rows, bitmap.pitch))
    if bitmap.pixel_mode == ft.FT_PIXEL_MODE_MONO:
        return np.unpackbits(rows, axis=1)[:, : bitmap.width].astype(np.float32)
    return rows[:, : bitmap.width] * np.float32(1 / 255)


class CairoPen(BasePen):
    def __init__(self, glyphs, context):
        super().__init__(glyphs)
        self._moveTo = lambda p: context.move_to(*p)
        self._lineTo = lambda p: context.line_to(*p)
        self._curveToOne = lambda a, b, c: context.curve_to(*a, *b, *c)


class Style:
    """One face at one size, drawn one way. Make a new one only when done with the last."""

    def __init__(self, data, rng, name=None, families=FAMILIES, size=None):
        if name is None:
            names = rng.choices([f for _, f in families], [w for w, _ in families])[0]
            name = names[0] if rng.random() < 0.7 else rng.choice(names[1:2] + names[1:] or names)
        self.rasteriser = rng.choices(list(RASTERISERS), [w for _, w in RASTERISERS.values()])[0]
        self.size = size or rng.choice([rng.uniform(8, 9.5), 10, 10, 11, 11, 11, 12, 12, 12, 12, 13, 13, 13, 13, 13.33, 14, 14, 14, 14.67, 15, 16, 16,
                                        rng.uniform(10, 16), rng.randint(17, 22), rng.randint(17, 22), rng.randint(22, 32)])
        self.faces = faces_of(data, name)
        if name.startswith("tahoma") and rng.random() < 0.4:
            self.rasteriser = "mono"
        if self.faces[0].bitmap_only:
            self.rasteriser = "mono"
        elif self.rasteriser in ("mono", "cleartype"):
            self.size = max(11, round(self.size))
        self.crisp = self.rasteriser == "mono"
        self.whole_pixels = self.rasteriser in ("mono", "full") or rng.random() < 0.55
        self.stretch = 1 if self.rasteriser in ("mono", "full") or rng.random() < 0.7 else rng.uniform(0.92, 1.08)
        self.faces.append(face(data, "DejaVuSans.ttf"))
        if self.faces[0].bitmap_only:
            self.faces[0].resize(self.size, 1)
            self.size = self.faces[0].face.size.y_ppem
        for each in self.faces:
            each.resize(self.size, 1 if self.crisp else OVERSAMPLE * self.stretch)
        self.ligatures = self.faces[0].ligatures if rng.random() < 0.6 and not self.crisp else {}
        self.kerned = self.faces[0].face.has_kerning and rng.random() < 0.7
        self.word_spacing = rng.choice([1, 1, 1, rng.uniform(0.8, 1.15)])
        self.tabular = rng.random() < 0.5
        self.glyphs = {}

    def glyph(self, text):
        """(coverage, left, top, advance) of a character or ligature, or None where no face has it."""
        if text not in self.glyphs:
            self.glyphs[text] = self.draw(text)
            if self.tabular and text in "123456789" and self.glyphs[text]:
                coverage, left, top, advance = self.glyphs[text]
                column = self.glyph("0")[3]
                shift = round((column - advance) / 2 / OVERSAMPLE) * OVERSAMPLE
                self.glyphs[text] = coverage, left + shift, top, column
        return self.glyphs[text]

    def kerning(self, left, right):
        return self.faces[0].face.get_kerning(left, right, ft.FT_KERNING_UNFITTED).x / 64 * OVERSAMPLE if self.kerned else 0

    def draw(self, text):
        for each in self.faces:
            index = self.ligatures[text] if len(text) > 1 else each.index(text)
            if not index:
                continue
            each.face.load_glyph(index, RASTERISERS[self.rasteriser][0] | ft.FT_LOAD_RENDER)
            slot = each.face.glyph
            coverage, left, top = pixels(slot.bitmap), slot.bitmap_left, slot.bitmap_top
            if not coverage.any() and text != " ":
                continue
            if self.crisp:
                return np.repeat(coverage, OVERSAMPLE, axis=1), left * OVERSAMPLE, top, slot.advance.x / 64 * OVERSAMPLE
            if self.rasteriser == "cairo" and coverage.size:
                coverage = self.fill_with_cairo(each, index, coverage.shape, left, top)
            hinted = self.whole_pixels and self.rasteriser != "light"
            advance = slot.advance.x / 64 if hinted else slot.linearHoriAdvance / 65536 * OVERSAMPLE * self.stretch
            return coverage, left, top, advance
        return None

    def fill_with_cairo(self, each, index, shape, left, top):
        surface = cairo.ImageSurface(cairo.FORMAT_A8, shape[1], shape[0])
        context, scale = cairo.Context(surface), self.size / each.face.units_per_EM
        context.translate(-left, top)
        context.scale(scale * OVERSAMPLE * self.stretch, -scale)
        if not hasattr(each, "outlines"):
            each.outlines = each.tables.getGlyphSet()
        each.outlines[each.tables.getGlyphName(index)].draw(CairoPen(each.outlines, context))
        context.fill()
        return alpha(surface)


def alpha(surface):
    rows = np.ndarray((surface.get_height(), surface.get_stride()), np.uint8, surface.get_data())
    return rows[:, : surface.get_width()] * np.float32(1 / 255)
