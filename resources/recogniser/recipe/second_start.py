"""Turns the shipped first network into the start of the second, for `train.py --start`. terminal_train.py loads it this way too."""

import onnx
import torch
from alphabet import CLASSES, FOREIGN, INDEX
from onnx.numpy_helper import to_array

# About the length that training gives a filter, so that the same learning rate suits.
FILTER_LENGTH = 2


@torch.no_grad()
def start_from(network, file, ink, mask):
    """The file has its batch norms folded in. Each is set to change nothing on the given strip."""
    graph = onnx.load(file).graph
    stored = {tensor.name: torch.tensor(to_array(tensor)) for tensor in graph.initializer}
    folded = [[stored[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv"]
    hooks = []
    for (convolution, norm, _), (weights, bias) in zip([*network.shapes, *network.context], folded, strict=True):
        scale = weights.flatten(1).norm(dim=1).clamp(min=1e-6) / FILTER_LENGTH
        convolution.weight.copy_(weights / scale[:, None, None, None])

        def undo(norm, inputs, scale=scale, bias=bias):
            variance, mean = torch.var_mean(inputs[0], (0, 2, 3), correction=0)
            norm.weight.copy_((variance + norm.eps).sqrt() * scale)
            norm.bias.copy_(mean * scale + bias)

        hooks.append(norm.register_forward_pre_hook(undo))
    network(ink, mask)
    for hook in hooks:
        hook.remove()
    # Every new letter starts as a share of the class that stood for them all.
    known = torch.arange(network.classes.out_features // 2)
    rows = known.where(known < len(CLASSES), INDEX[FOREIGN])
    weights = next(stored[node.input[1]] for node in graph.node if node.op_type == "MatMul").T
    network.classes.weight.copy_(weights.unflatten(0, (2, -1))[:, rows].flatten(0, 1))
    network.classes.bias.copy_((stored["classes.bias"].unflatten(0, (2, -1))[:, rows] - 3 * (known >= len(CLASSES))).flatten())
