"""Writes the network for onnxruntime: python export.py WEIGHTS FILE."""

import sys

import torch
from network import Detector

network = Detector().eval()
network.load_state_dict(torch.load(sys.argv[1], map_location="cpu"))
torch.onnx.export(
    network, torch.zeros(1, 4, 64, 64), sys.argv[2], dynamo=False, opset_version=17, input_names=["features"], output_names=["cells"],
    dynamic_axes={"features": {2: "height", 3: "width"}, "cells": {2: "rows", 3: "columns"}},
)
print(f"{sum(weights.numel() for weights in network.parameters())} weights")
