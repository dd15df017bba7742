"""Moves a tuned network part of the way back to its start, in place: python terminal_blend.py START.onnx TUNED.onnx."""

import sys

import onnx
from onnx.numpy_helper import from_array, to_array

SHARE_OF_START = 0.25
# Tuning leaves the network a little surer in every font, of its mistakes too. Scaling the last layer undoes that.
SURENESS = 0.97

start, tuned = onnx.load(sys.argv[1]), onnx.load(sys.argv[2])
last = {"classes.bias", next(node.input[1] for node in tuned.graph.node if node.op_type == "MatMul")}
for old, new in zip(start.graph.initializer, tuned.graph.initializer, strict=True):
    assert old.name == new.name
    weights = to_array(old) * SHARE_OF_START + to_array(new) * (1 - SHARE_OF_START)
    new.CopyFrom(from_array(weights * (SURENESS if new.name in last else 1), new.name))
onnx.save(tuned, sys.argv[2])
