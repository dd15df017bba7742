"""What the second network's lines say: Cyrillic and Greek, among digits and Latin."""

from pathlib import Path

from alphabet import CYRILLIC, GREEK
from texts import DIGITS, UPPER, Texts

# (weight, dictionary, encoding). Serbian has most of Macedonian's letters, and `respelt` adds the rest.
LANGUAGES = {
    "cyrillic": [(5, "ru_RU", "utf8"), (2.5, "uk_UA", "utf8"), (1, "be_BY", "utf8"), (1, "bg_BG", "utf8"), (2, "sr_RS", "utf8")],
    "greek": [(1, "el_GR", "iso8859-7")],
}
LETTERS = {"cyrillic": CYRILLIC, "greek": GREEK}
SHORT = {
    "cyrillic": "и в на с по к от до из за для не о у я і й та з г. ул. д. шт. кг руб. грн лв. дин. № ООО АО ИП ТОВ ИНН НДС Да Нет".split(),
    "greek": "και το η ο οι του της των σε με για από ή να στο Α.Ε. ΕΠΕ ΑΦΜ ΦΠΑ τεμ. Αρ. Ναι Όχι".split(),
}
RARER = dict(zip("еиьшгкзуічцнлαεηιουω", ["ёє", "й", "ъы", "щ", "ґѓ", "ќж", "ѕэ", "ўю", "ї", "ћђ", "џ", "њ", "љ", "ά", "έ", "ή", "ίϊΐ", "ό", "ύϋ", "ώ"]))
WITHOUT_TONOS = str.maketrans("άέήίόύώΐ", "αεηιουωϊ")


class SecondTexts(Texts):
    """Set `script` before asking for a line. With none, the lines are the first network's."""

    def __init__(self, data, rng):
        super().__init__(data, rng)
        self.script, self.words = None, {}
        for script, languages in LANGUAGES.items():
            known = set(LETTERS[script] + "'")
            for _, name, encoding in languages:
                entries = (Path(data) / f"usr/share/hunspell/{name}.dic").read_text(encoding).split()
                words = (entry.partition("/")[0].lower() for entry in entries)
                self.words[name] = [word for word in words if len(word) <= 10 and known.issuperset(word)]

    def line(self):
        if not self.script:
            return super().line()
        return self.rng.choices([self.wording, self.code, self.letters], [76, 12, 12])[0]()[:20].strip()

    def respelt(self, word):
        return "".join(self.rng.choice(RARER[c]) if c in RARER and self.rng.random() < 0.3 else c for c in word)

    def own_word(self):
        rng, languages = self.rng, LANGUAGES[self.script]
        if rng.random() < 0.12:
            return rng.choice(SHORT[self.script])
        word = rng.choice(self.words[rng.choices(languages, [weight for weight, *_ in languages])[0][1]])
        return self.respelt(word) if rng.random() < 0.2 else word

    def wording(self):
        rng, case = self.rng, self.rng.random()
        words = [self.own_word() for _ in range(rng.choice([1, 1, 2, 2]))]
        words = [w.translate(WITHOUT_TONOS).upper() if case < 0.22 else w.capitalize() if case < 0.5 or (case < 0.8 and not at) else w
                 for at, w in enumerate(words)]
        if rng.random() < 0.25:
            other = rng.choice([self.word, self.identifier, self.amount, self.date, self.code, lambda: self.number(1, 3)])
            words.insert(rng.randint(0, len(words)), other()[:10].strip())
        text = rng.choice([" "] * 14 + [", ", ". ", ": ", " - ", " — ", "/", "-"]).join(words)
        if rng.random() < 0.08:
            left, right = rng.choice(["()", "«»", "«»", '""', "„“"])
            text = left + text + right
        return text + rng.choice([""] * 12 + [":", ":", ":", ".", "...", "?", " *", ",", ";"])

    def capitals(self):
        return LETTERS[self.script].translate(WITHOUT_TONOS).upper()

    def code(self):
        rng = self.rng
        if rng.random() < 0.15:
            return rng.choice(["№", "№ ", "₴", "₽"] if self.script == "cyrillic" else ["€", "#"]) + self.number(1, 5)
        if rng.random() < 0.15:
            return self.some(self.capitals() + DIGITS * 4, 3, 8)
        capitals = self.capitals() + "ЗБО" * 2 * (self.script == "cyrillic")
        return "".join(rng.choice(capitals) if c in UPPER else c for c in self.some(UPPER, 1, 3) + rng.choice(["-", "-", "", " ", "/"])
                       + self.number(2, 5) + rng.choice(["", "", "-A", "/A", "A"]))

    def letters(self):
        small = LETTERS[self.script]
        return self.some(small.replace("ΐ", "").upper(), 1, 1) + self.some(self.rng.choice([small, small, self.capitals()]), 0, 6)
