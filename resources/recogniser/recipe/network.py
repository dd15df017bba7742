"""The recogniser: three 2-D convolutions, residual 1-D convolutions, and two CTC frames for each four pixels."""

import torch
from torch import nn

WIDTH = 160


def convolution(inputs, outputs, kernel, stride=1, padding=0, dilation=1):
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)
    )


class Recogniser(nn.Module):
    def __init__(self, classes):
        super().__init__()
        self.shapes = nn.Sequential(
            convolution(1, 24, (4, 6), 2, (1, 2)),
            convolution(24, 48, 3, (2, 1), 1),
            convolution(48, 96, 3, 2, 1),
            convolution(96, WIDTH, (3, 1)),
        )
        self.context = nn.ModuleList(convolution(WIDTH, WIDTH, (1, 3), 1, (0, d), (1, d)) for d in (1, 1, 2, 4, 1))
        self.classes = nn.Linear(WIDTH, 2 * len(classes))

    def forward(self, ink, mask):
        """ink: [lines, 1, 24, width]. mask: [lines, 1, 1, width / 4], 0 between lines, so that none sees another."""
        features = self.shapes(ink) * mask
        for layer in self.context:
            features = features + layer(features) * mask
        return self.classes(features[:, :, 0].transpose(1, 2)).reshape(ink.shape[0], -1, self.classes.out_features // 2)
