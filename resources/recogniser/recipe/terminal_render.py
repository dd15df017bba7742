"""Draws shards in terminal faces: python terminal_render.py DATA SHARDS FIRST COUNT. A shard's number is its seed."""

import numpy as np
from alphabet import GAP, TEXT
from faces import OVERSAMPLE, Style
from render import LINES_PER_SHARD, LINES_PER_STYLE, main, sample
from texts import DIGITS, LOOK_ALIKES, UPPER, Texts


def bitmaps(names, pattern="{}"):
    return [pattern.format(name) + ".pcf.gz" for name in names.split()]


# name: (weight, files). A file that is named twice is drawn twice as often.
TERMINALS = {
    "x3270": (30, bitmaps("3270 3270b 3270-12 3270-12b 3270-20 3270-20b 3270 3270 3270") + bitmaps("12 12b 16 16b 24 24b 32 32b", "3270gt{}")),
    "3270 outline": (13, [f"3270{width}-Regular.ttf" for width in ("", "", "", "SemiCondensed", "Condensed")]),
    "misc-fixed": (24, bitmaps("6x10 6x12 6x13 6x13 6x13B 6x13B 7x13 7x13B 7x14 7x14B 8x13 8x13B 9x15 9x15B 9x18 9x18B 10x20 10x20")),
    "Terminus": (10, bitmaps("12n 14n 14b 16n 16b 16b 18n 18b 20n 20b 22n 24n 24b 28n 32n 32b", "ter-u{}_unicode")),
    "VGA-style": (5, ["fixedsys.ttf"] * 2 + bitmaps("clB8x12 clB8x14 clB8x16 clR8x14 clR8x16")),
    "Courier-like": (8, bitmaps("R12 R14 R18 R24 B12 B14 B18 B24", "cour{}") + bitmaps("8x16 12x24")
                     + ["courier.ttf", "NimbusMonoPS-Regular.otf", "NimbusMonoPS-Bold.otf", "FreeMono.ttf"]),
    "DejaVu and Liberation Mono": (10, ["DejaVuSansMono.ttf", "DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf", "LiberationMono-Regular.ttf"]),
    # Never trained on, so that terminal_measure.py has an unfamiliar face.
    "Spleen": (0, bitmaps("6x12 8x16 12x24 16x32", "spleen-{}")),
}
WITH_O = "OK PO SO NO ON OF OR TO GO OFF OUT Opt Order Open Other Owner LOGON CODE JOB MORE BOTTOM OPTION TSO COBOL I/O".split()
# A bitmap draws these like the ASCII ones. Outline faces keep them, or the network grows sure that a − is a - in any monospaced font.
PLAIN = str.maketrans("−–—‘’“”„●•", "---''\"\"\"**")


class TerminalTexts(Texts):
    def __init__(self, data, rng):
        super().__init__(data, rng)
        self.kinds += (self.key, self.prompt, self.rings, self.signs)
        self.weights += (6, 6, 14, 12)

    def line(self):
        text = super().line()
        return "".join(c for c in text.upper() if c in TEXT + GAP) if self.rng.random() < 0.2 else text

    def key(self):
        rng = self.rng
        return f"{rng.choice(['F', 'F', 'PF', ''])}{rng.randint(1, 24)}={self.word().capitalize()}"

    def prompt(self):
        rng, word = self.rng, self.word().capitalize()
        return rng.choice([
            f"{word} ===>", f"==> {word}", f"{word}{' .' * rng.randint(1, 4)} :", f"{word} (Y/N)", f"{word}={self.number(1, 4)}",
            f"{word}{GAP}{'_' * rng.randint(1, 5)}", f"{rng.choice('=-*') * rng.randint(2, 5)} {word}", f"{self.number(3, 3)}/{self.number(3, 3)}",
        ])

    def rings(self):
        rng, word = self.rng, self.rng.choice(WITH_O)
        return rng.choice([word, f"{word} {self.word()}", f"{word}{rng.choice(['-', '', ' '])}{self.number(2, 5)}", self.some(LOOK_ALIKES + "9w", 2, 9)])

    def signs(self):
        return self.some(self.rng.choice([TEXT[1:95].replace("|", ""), UPPER + DIGITS + "=/-.*"]), 3, 10)


class TerminalStyle(Style):
    def __init__(self, data, rng, name):
        super().__init__(data, rng, name, size=rng.choice([rng.randint(12, 18), rng.randint(12, 32)]))
        self.word_spacing, self.ligatures, self.kerned = 1, {}, False
        # Without a bold face, a terminal draws each glyph twice, a pixel apart.
        self.struck_twice = self.crisp and self.size > 12 and "bold" not in self.faces[0].face.style_name.decode().lower() and rng.random() < 0.12

    def draw(self, text):
        glyph = super().draw(text) if self.faces[0].index(text) else None
        if not glyph or (text > "ÿ" and glyph[0].all()):  # Fixedsys has a block for what it lacks
            return None
        if not self.struck_twice:
            return glyph
        return np.maximum(*(np.pad(glyph[0], ((0, 0), sides)) for sides in ((0, OVERSAMPLE), (OVERSAMPLE, 0)))), *glyph[1:]


def lines_in(name, data, texts):
    style = TerminalStyle(data, texts.rng, name)
    lines = (texts.line().translate(PLAIN if style.faces[0].bitmap_only else {}) for _ in range(LINES_PER_STYLE))
    drawable = ("".join(c for c in line if c == GAP or style.glyph(c)).strip(" " + GAP) for line in lines)
    return list(filter(None, (sample(text, style, data, texts.rng) for text in drawable if text)))


def shard(seed, data, texts):
    rng, lines = texts.rng, []
    rng.seed(seed)
    weights, families = zip(*TERMINALS.values())
    while len(lines) < LINES_PER_SHARD:
        lines += lines_in(rng.choice(rng.choices(families, weights)[0]), data, texts)
    return lines[:LINES_PER_SHARD]


if __name__ == "__main__":
    main(shard, TerminalTexts)
