"""The detector. Every cell of 8 by 8 pixels says what it lies in, and how far that thing's four sides are."""

import torch
from torch import nn
from torch.nn import functional

# Things of one plane never lie in each other.
PLANES = [
    ["field", "text-area", "dropdown", "button", "checkbox", "radio", "switch", "tab", "header", "link", "menu-item", "icon"],
    ["table", "list", "tree"],
    ["dialog", "menu", "message"],
]
ROLES = [role for plane in PLANES for role in plane]
STATES = ["checked", "mixed"]
CELL = 8
# A step of this many grey levels counts as half an edge.
HALF_EDGE = 12


def features(pixels):
    """From colours of 0 to 255 to brightness, colourfulness and two edge maps."""
    luma = (pixels[:, :1] + 2 * pixels[:, 1:2] + pixels[:, 2:]).div(4).floor()
    colour = pixels.amax(1, keepdim=True) - pixels.amin(1, keepdim=True)
    steps = [functional.pad(luma.diff(dim=3), (1, 0)), functional.pad(luma.diff(dim=2), (0, 0, 1, 0))]
    return torch.cat([luma / 128 - 1, colour / 128, *(step / (step.abs() + HALF_EDGE) for step in steps)], 1)


def convolution(inputs, outputs, kernel=(3, 3), stride=1):
    padding = tuple((side - 1) // 2 if side % 2 else 0 for side in kernel)
    return nn.Sequential(nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False), nn.BatchNorm2d(outputs))


def layer(*sizes):
    return nn.Sequential(convolution(*sizes), nn.ReLU())


class Residual(nn.Module):
    def __init__(self, channels, kernel=(3, 3)):
        super().__init__()
        self.change = convolution(channels, channels, kernel)

    def forward(self, given):
        return (given + self.change(given)).relu()


class Detector(nn.Module):
    """Gives a logit for each role and state, then log(1 + distance / CELL) for the left, top, right and bottom of each plane."""

    def __init__(self):
        super().__init__()
        self.down = nn.ModuleList([
            nn.Sequential(layer(4, 16, (4, 4), 4), layer(16, 32, (3, 3), 2), Residual(32)),
            nn.Sequential(layer(32, 64, (3, 3), 2), Residual(64), Residual(64)),
            nn.Sequential(layer(64, 96, (3, 3), 2), Residual(96), Residual(96, (1, 7)), Residual(96)),
            nn.Sequential(layer(96, 160, (3, 3), 2), Residual(160, (1, 7)), Residual(160, (7, 1)), Residual(160)),
        ])
        self.narrow = nn.ModuleList(convolution(inputs, outputs, (1, 1)) for inputs, outputs in [(160, 96), (96, 64), (64, 32)])
        self.up = nn.ModuleList([Residual(96), Residual(64), layer(32, 48)])
        self.head = nn.Sequential(layer(48, 64, (1, 1)), nn.Conv2d(64, len(ROLES) + len(STATES) + 4 * len(PLANES), 1))
        nn.init.constant_(self.head[1].bias[: len(ROLES)], -4)

    def forward(self, seen):
        levels = []
        for stage in self.down:
            levels.append(seen := stage(seen))
        for narrow, stage, finer in zip(self.narrow, self.up, levels[-2::-1]):
            seen = stage(finer + functional.interpolate(narrow(seen), scale_factor=2.0))
        seen = self.head[0](seen)
        # Sixteen bits would round a distance by pixels.
        with torch.autocast(seen.device.type, enabled=False):
            return self.head[1](seen.float())
