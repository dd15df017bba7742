"""Random forms that any toolkit can build. `python forms.py COUNT` prints them for SwingForms.java."""

import json
import random
import sys
from pathlib import Path
from typing import NamedTuple

import words

INPUTS = ["field"] * 7 + ["dropdown"] * 3 + ["editable", "spinner", "text-area", "checkbox", "switch", "label"]
FONTS = ["Open Sans", "Liberation Sans", "DejaVu Sans", "Carlito", "Roboto", "Cantarell", "Tahoma"]


class Widget(NamedTuple):
    """`width` counts characters. `text` has `|` between items, and `;` between a table's rows."""

    kind: str
    row: int
    column: int
    span: int
    width: int
    enabled: bool
    checked: bool
    text: str


def widget(kind, row, column, text, span=1, width=0):
    return Widget(kind, row, column, span, width, random.random() > 0.12, random.random() < 0.45, text)


def items(least, most):
    return "|".join(words.label() for _ in range(random.randint(least, most)))


def inputs():
    colon = random.choice(["", ":"])
    is_above = random.random() < 0.2
    for column in range(random.randint(1, 3)):
        for row in range(random.randint(2, 5)):
            kind = random.choice(INPUTS)
            text = "" if random.random() < 0.35 and kind != "label" else words.label() if kind == "checkbox" else words.value()
            yield widget("label", row * (1 + is_above), column * 3, words.label() + colon)
            yield widget(kind, row * (1 + is_above) + is_above, column * 3 + (not is_above), text, width=random.choice([4, 8, 12, 18, 0, 0]))
            if random.random() < 0.12:
                yield widget(random.choice(["button", "icon"]), row * (1 + is_above) + is_above, column * 3 + 2, words.caption())


def toggles():
    for column in range(random.randint(1, 3)):
        kind = random.choice(["checkbox", "radio"])
        for row in range(random.randint(1, 4)):
            yield widget(kind, row, column, words.phrase(1, 3))


def buttons():
    for column in range(random.randint(2, 6)):
        yield widget(random.choice(["button"] * 8 + ["icon", "link", "label"]), 0, column, words.caption(), width=random.choice([0, 10]))


def collections():
    for column in range(random.randint(1, 2)):
        kind = random.choice(["table", "table", "list", "tree", "text-area"])
        makers = random.choices(words.VALUES, k=random.randint(2, 5))
        rows = [[words.phrase() for _ in makers]] + [[make() for make in makers] for _ in range(random.randint(0, 9))]
        texts = {"table": ";".join("|".join(row) for row in rows), "text-area": words.phrase(0, 30)}
        yield widget(kind, 0, column, texts.get(kind, items(2, 9)))


def form():
    """Sections from top to bottom, as (frame, titles, widgets)."""
    bars = [("menubar", "|".join(words.menu_titles()), []), ("toolbar", items(3, 8), [])]
    makers = random.sample([inputs, inputs, toggles, buttons, collections], random.randint(3, 4))
    sections = [(random.choice(["plain", "plain", "group", "tabs"]), items(2, 5), list(make())) for make in makers]
    return [bar for bar in bars if random.random() < 0.4] + sections


def save_key(path, elements):
    """`elements` are (role, x, y, width, height, checked), with the toolkit's own boxes. pack.py fits them to what is drawn."""
    key = [{"role": role, "box": dict(zip(["x", "y", "width", "height"], box)), "state": {"checked": checked}} for role, *box, checked in elements]
    Path(path).write_text(json.dumps({"elements": key}))


if __name__ == "__main__":
    for _ in range(int(sys.argv[1])):
        for frame, titles, widgets in form():
            print("section", frame, titles, sep="\t")
            for one in widgets:
                print(*one, sep="\t")
        print("end")
