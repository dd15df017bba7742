"""Writes the first or the second network and its alphabet: python export.py RUN FOLDER."""

import json
import sys
from pathlib import Path

import torch
from alphabet import CLASSES, SECOND_CLASSES
from network import Recogniser


class Shipped(Recogniser):
    """Takes one tensor, whose top row is -1 between lines, and gives probabilities."""

    def forward(self, strip):
        return super().forward(strip.relu(), (strip[:, :, :1, ::4] >= 0).float()).softmax(2)


run, folder = Path(sys.argv[1]), Path(sys.argv[2])
step, (_, average, *_) = torch.load(run / "checkpoint.pt")
second = len(average["module.classes.bias"]) == 2 * len(SECOND_CLASSES)
classes, ending = (SECOND_CLASSES, "-cyrillic-greek") if second else (CLASSES, "")
network = Shipped(classes).eval()
network.load_state_dict({name.removeprefix("module."): value for name, value in average.items() if name != "n_averaged"})
torch.onnx.export(
    network, torch.zeros(1, 1, 24, 64), folder / f"recogniser{ending}.onnx", dynamo=False, opset_version=17,
    input_names=["strip"], output_names=["probabilities"],
    dynamic_axes={"strip": {3: "width"}, "probabilities": {1: "frames"}},
)
(folder / f"alphabet{ending}.json").write_text(json.dumps(classes) + "\n")
print(f"step {step}, {sum(p.numel() for p in network.parameters())} weights, {len(classes)} classes")
