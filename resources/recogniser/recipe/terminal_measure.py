"""Lines right in each terminal family, spaces aside: python terminal_measure.py DATA NETWORK.onnx..."""

import random
import sys

import numpy as np
import torch
from alphabet import BAR, BARE_I, BARE_L, CLASSES, GAP, ICON
from terminal_render import TERMINALS, TerminalTexts, lines_in
from terminal_train import loaded
from train import pack

STYLES = 36
SPELT = str.maketrans(BARE_I + BARE_L, "Il", "\0 " + GAP + BAR + ICON)


def spelt(classes):
    return "".join(CLASSES[each] for each in classes).translate(SPELT)


@torch.no_grad()
def right(network, lines):
    ink, mask, starts = pack(lines)
    frames = network(ink, mask)[0].argmax(1)
    read = (frames[start : start + line[0].shape[1] // 2].unique_consecutive() for start, line in zip(starts, lines))
    return sum(spelt(got.tolist()) == spelt(np.frombuffer(line[1], np.int16)) for got, line in zip(read, lines))


torch.set_num_threads(1)
data, texts = sys.argv[1], TerminalTexts(sys.argv[1], random.Random("not a shard's seed"))
drawn = {family: [lines_in(names[at % len(names)], data, texts) for at in range(STYLES)] for family, (_, names) in TERMINALS.items()}
networks = [loaded(file, sum(drawn["misc-fixed"][:8], [])) for file in sys.argv[2:]]
for family, styles in drawn.items():
    count = sum(map(len, styles))
    print(family, count, *(f"{sum(right(network, lines) for lines in styles) / count:.1%}" for network in networks), sep="\t")
