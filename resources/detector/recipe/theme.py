"""A random theme. Its family sets the odds, so that most themes look like some real program and a few like none."""

import colorsys
import random
from random import choice, randint, uniform

from canvas import DATA, FONTS, font, mix

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
FACES = [
    (FONTS / "truetype/open-sans/OpenSans-Regular.ttf", FONTS / "truetype/open-sans/OpenSans-Semibold.ttf"),
    (FONTS / "truetype/liberation2/LiberationSans-Regular.ttf", FONTS / "truetype/liberation2/LiberationSans-Bold.ttf"),
    (DATA / "usr/share/wine/fonts/tahoma.ttf", DATA / "usr/share/wine/fonts/tahomabd.ttf"),
] * 3 + [
    (FONTS / "truetype/roboto/unhinted/RobotoTTF/Roboto-Regular.ttf", FONTS / "truetype/roboto/unhinted/RobotoTTF/Roboto-Medium.ttf"),
    (FONTS / "truetype/dejavu/DejaVuSans.ttf", FONTS / "truetype/liberation2/LiberationSans-Bold.ttf"),
    (FONTS / "opentype/cantarell/Cantarell-Regular.otf", FONTS / "opentype/cantarell/Cantarell-Bold.otf"),
    (FONTS / "truetype/liberation2/LiberationSerif-Regular.ttf",) * 2,
    (FONTS / "truetype/liberation2/LiberationMono-Regular.ttf",) * 2,
]
# Bevels as in Windows 2000, gradients as in XP and 7, flat as in 10, soft as in 11, dense ERP clients, and two kinds of web page.
FAMILIES = ["bevelled"] * 3 + ["glossy"] * 3 + ["flat"] * 4 + ["soft"] * 2 + ["dense"] * 3 + ["web"] * 4 + ["material"] * 2


def chance(odds):
    return random.random() < odds


def hue(saturation, value, angle=None):
    return tuple(round(255 * part) for part in colorsys.hsv_to_rgb(random.random() if angle is None else angle, saturation, value))


def grey(least, most):
    return (randint(least, most),) * 3


class Theme:
    def __init__(self):
        self.family = family = choice(FAMILIES)
        self.is_web = family in ("web", "material")
        self.is_bevelled = family == "bevelled"
        self.is_dark = chance(0.15 if family in ("web", "material", "soft", "flat") else 0.03)
        self.scale = choice([1] * 8 + [1.25, 1.25, 1.5, 1.5, 1.75, 2])
        self.line = 2 if self.scale > 1.4 and chance(self.scale - 1.2) else 1
        self.smoothing = choice(["none", "none", "subpixel", "grey"] if self.is_bevelled else ["subpixel"] * 4 + ["grey"] * 4 + ["none"])
        self.choose_sizes()
        self.choose_colours()
        self.choose_shapes()

    def px(self, size):
        return round(size * self.scale)

    def choose_sizes(self):
        self.em = self.px(randint(12, 16) if self.is_web or self.family == "soft" else choice([11, 11, 12, 12, 13, 14]))
        regular, bold = choice(FACES)
        self.font, self.bold, self.small = font(regular, self.em), font(bold, self.em), font(regular, round(self.em * 0.82))
        self.title = font(choice([regular, bold]), round(self.em * uniform(1.1, 1.8)))
        least, most = {"dense": (1.35, 1.8), "web": (1.7, 2.9), "material": (2, 3.3), "soft": (1.9, 2.4)}.get(self.family, (1.6, 2.1))
        self.height = round(self.em * uniform(least, most))
        self.gap = self.px(randint(*{"dense": (0, 4), "web": (4, 20), "material": (8, 22)}.get(self.family, (2, 10))))
        self.padding = self.px(randint(6, 14) if self.is_web or self.family == "soft" else randint(2, 5))
        self.row = round(self.em * (uniform(1.7, 3.2) if self.is_web else uniform(1.3, 2)))
        self.mark = round(self.px(randint(13, 20) if self.is_web or self.family == "soft" else randint(12, 14)) / (self.scale if chance(0.1) else 1))
        self.icon = self.px(choice([14, 16, 16, 16, 18]))

    def choose_colours(self):
        self.accent = hue(uniform(0.55, 1), uniform(0.55, 0.95), uniform(0.54, 0.64) if chance(0.65) else None)
        tinted = hue(uniform(0.02, 0.16), uniform(0.85, 0.99), uniform(0.55, 0.62) if chance(0.6) else None)
        grounds = {
            "bevelled": [(212, 208, 200), (192, 192, 192), (240, 240, 240), (240, 240, 240), tinted],
            "glossy": [(236, 233, 216), (240, 240, 240), WHITE, tinted],
            "dense": [tinted, tinted, grey(225, 250), WHITE],
            "flat": [(240, 240, 240), (240, 240, 240), WHITE, WHITE, tinted],
        }
        self.ground = choice(grounds.get(self.family, [WHITE, WHITE, grey(240, 252), mix(tinted, WHITE, 0.6)]))
        self.ink, self.paper = grey(0, 70 if self.is_web else 30), WHITE
        if self.is_dark:
            self.ground, self.ink = hue(choice([0, 0, 0.25]), uniform(0.08, 0.3), 0.6), grey(200, 255)
            self.paper = mix(self.ground, choice([BLACK, WHITE]), uniform(0, 0.12))
            self.accent = mix(self.accent, WHITE, uniform(0, 0.4))
        self.border = mix(mix(self.ground, self.ink, uniform(0.1, 0.35) if chance(0.6) else uniform(0.35, 0.7)), self.accent, choice([0, 0, 0, 0.25]))
        self.rule = mix(self.paper, self.ink, uniform(0.06, 0.3))
        self.faint = mix(self.ground, self.ink, uniform(0.3, 0.55))
        self.label_ink = choice([self.ink] * 4 + [mix(self.ink, self.ground, 0.35), mix(self.ink, self.accent, 0.5)])
        self.face = self.ground if self.is_bevelled else choice([mix(self.ground, self.ink, uniform(0.03, 0.14))] * 2 + [mix(self.paper, self.ink, 0.01)])
        if self.family == "dense" and chance(0.3):
            self.face = hue(uniform(0.1, 0.35), 0.98, choice([0.13, 0.58]))
        self.selection = choice([self.accent, mix(self.paper, self.accent, uniform(0.1, 0.35))])

    def choose_shapes(self):
        family = self.family
        radii = {"bevelled": [0], "flat": [0], "dense": [0, 0, 2], "glossy": [2, 3], "soft": [3, 4, 5]}
        self.radius = self.px(choice(radii.get(family, [0, 2, 3, 4, 4, 6, 8])))
        self.button_radius = self.height // 2 if self.is_web and chance(0.12) else self.radius
        self.field_radius = 0 if family == "glossy" and chance(0.7) else self.height // 2 if self.is_web and chance(0.04) else self.radius
        fields = {
            "bevelled": ["sunken"] * 5 + ["thin-sunken", "outlined"],
            "soft": ["outlined", "based", "based", "filled"],
            "material": ["underlined", "underlined", "filled-underlined", "filled-underlined", "outlined", "outlined"],
            "web": ["outlined"] * 7 + ["filled", "filled", "based", "underlined", "thin-sunken"],
        }
        self.field = choice(fields.get(family, ["outlined"] * 12 + ["thin-sunken", "thin-sunken", "based", "underlined", "filled"]))
        self.has_gradients = family == "glossy" or (family in ("dense", "web") and chance(0.3))
        self.arrow = choice(["triangle"] if self.is_bevelled else ["triangle", "chevron", "chevron"] + ["pair"] * self.is_web)
        self.has_arrow_button = self.is_bevelled or chance({"glossy": 0.6, "dense": 0.6, "flat": 0.25}.get(family, 0.08))
        self.has_button_dropdowns = not self.is_bevelled and chance(0.15 if self.is_web else 0.4)
        self.has_filled_marks = chance(0.8 if self.is_web or family == "soft" else 0.1)
        self.has_signs = chance(0.9 if self.is_web or family == "soft" else 0.25)
        self.tabs = choice(["underlined", "underlined", "folder", "pill"] if self.is_web or family == "soft" else ["folder"] * 7 + ["underlined", "slanted"])
        self.has_capitals = chance(0.4 if family == "material" else 0.04)
        self.colon = choice(["", ":"])

    def on(self, fill):
        """Ink that can be read on a fill."""
        is_light = 0.3 * fill[0] + 0.59 * fill[1] + 0.11 * fill[2] > 150
        return self.ink if is_light != self.is_dark else BLACK if is_light else WHITE
