"""Random labels, captions and values. The network should learn shapes, so few of them mean anything."""

import os
import random
import string
from pathlib import Path

DATA = Path(os.environ["DETECTOR_DATA"])
WORDS = [word for word in (DATA / "usr/share/dict/american-english").read_text().split() if word.isalpha() and len(word) < 11]
COMMANDS = "OK Cancel Apply Save Close Help Add Edit Delete New Browse... Search Next Back Yes No Print Post Find Go".split()
MENUS = "File Edit View Tools Window Help Reports Options Actions Go Format".split()


def phrase(least=1, most=2):
    return " ".join(random.choices(WORDS, k=random.randint(least, most))).capitalize()


def label():
    return phrase(1, random.choice([1, 2, 2, 3]))


def caption():
    return random.choice(COMMANDS) if random.random() < 0.45 else phrase(1, random.choice([1, 1, 2, 3]))


def menu_titles():
    return [random.choice([title, phrase(1, 1)]) for title in MENUS[: random.randint(3, 8)]]


def amount():
    return f"{random.uniform(0, 10 ** random.randint(1, 6)):,.2f}"


def count():
    return str(random.randrange(10 ** random.choice([1, 1, 2, 3, 5, 8])))


def date():
    return random.choice("/.-").join([f"{random.randint(1, 28):02}", f"{random.randint(1, 12):02}", str(random.randint(1990, 2030))])


def code():
    return "".join(random.choices(string.ascii_uppercase, k=random.randint(1, 4))) + random.choice(["", "-"]) + count()


def name():
    return phrase(1, 3).title()


VALUES = [amount, count, date, code, name, name, label]


def value():
    return random.choice(VALUES)()
