"""Draws shards for the second network: python second_render.py DATA SHARDS FIRST COUNT. A shard's number is its seed."""

from functools import cache

from alphabet import SECOND_INDEX, SHAPE
from faces import FAMILIES, Style, faces_of, files
from render import LINES_PER_SHARD, LINES_PER_STYLE, Labels, main, sample
from second_texts import SecondTexts

LABELS = Labels(SECOND_INDEX, SHAPE)


@cache
def families(data, script):
    """The families that have the script. The X11 fonts have it in their Unicode files."""
    letter = {"cyrillic": "ж", "greek": "ξ"}.get(script, "a")
    named = [(weight, [name.replace("-ISO8859-1", "") for name in names]) for weight, names in FAMILIES]
    has = lambda name: name in files(data) and any(each.face.get_char_index(letter) for each in faces_of(data, name))
    return [(weight, having) for weight, names in named if (having := list(filter(has, names)))]


def shard(seed, data, texts):
    rng, lines = texts.rng, []
    rng.seed(seed)
    while len(lines) < LINES_PER_SHARD:
        script = rng.choices(["cyrillic", "greek", "latin", "cjk"], [52, 33, 13, 2])[0]
        texts.script = script if script in ("cyrillic", "greek") else None
        style = Style(data, rng, "wqy-microhei.ttc" if script == "cjk" else None, families(data, texts.script))
        for _ in range(LINES_PER_STYLE):
            text = texts.foreign(script) if script == "cjk" else None if rng.random() < 0.025 else texts.line()
            lines += filter(None, [sample(text, style, data, rng, LABELS)])
    return lines[:LINES_PER_SHARD]


if __name__ == "__main__":
    main(shard, SecondTexts)
