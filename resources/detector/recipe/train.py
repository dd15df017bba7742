"""Trains for a given time, on a GPU if there is one: python train.py WEIGHTS ARCHIVE=SHARE... --minutes 8"""

import argparse
import math
import os
import random
import time

import torch
from crops import COLUMNS, HEIGHT, PLANE_OF, ROWS, UNKNOWN, WIDTH, Crops
from network import CELL, PLANES, ROLES, STATES, Detector, features
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

parser = argparse.ArgumentParser()
parser.add_argument("weights")
parser.add_argument("archives", nargs="*")
parser.add_argument("--minutes", type=float, required=True)
parser.add_argument("--start", help="weights to go on from")
parser.add_argument("--rate", type=float, default=3e-3)
parser.add_argument("--batch", type=int, default=32)
options = parser.parse_args()

has_gpu = torch.cuda.is_available()
device = torch.device("cuda" if has_gpu else "cpu")
# Further than this, a side is out of the network's sight.
FARTHEST = 256
BATCHES_HELD = 200
PLANE_WEIGHTS = torch.tensor([1, 0.4, 0.4], device=device)
PLANE_OF_ROLE = torch.tensor([PLANE_OF[role] for role in ROLES], device=device)
TOGGLES = torch.tensor([ROLES.index(role) for role in ("checkbox", "radio", "switch")], device=device)
EVERY_ROLE = torch.arange(len(ROLES), device=device)[:, None, None]
ACROSS, DOWN = torch.arange(WIDTH, device=device), torch.arange(HEIGHT, device=device)[:, None]
MIDDLES = torch.stack(torch.meshgrid(torch.arange(COLUMNS), torch.arange(ROWS), indexing="xy")).to(device) * CELL + CELL / 2


def recoloured(pixels):
    def sometimes(odds, least, most, otherwise, channels=1):
        drawn = torch.rand(len(pixels), channels, 1, 1, device=device) * (most - least) + least
        return torch.where(torch.rand(len(pixels), 1, 1, 1, device=device) < odds, drawn, otherwise)

    pixels = torch.where(sometimes(0.06, 1, 1, 0) > 0, 255 - pixels, pixels)
    pixels = 255 * (pixels / 255) ** sometimes(0.3, 0.6, 1.6, 1) * sometimes(0.2, 0.85, 1, 1, 3)
    return (pixels * sometimes(0.15, 0.55, 1, 1) + sometimes(0.1, 0, 12, 0)).round().clamp(0, 255)


def losses(network, pixels, size, complete, roles, sides, weights, states):
    is_picture = ((ACROSS < size[:, 0, None, None]) & (DOWN < size[:, 1, None, None]))[:, None]
    seen = features(recoloured(pixels.permute(0, 3, 1, 2).float())) * is_picture
    with torch.autocast(device.type, torch.bfloat16, enabled=has_gpu):
        said = network(seen.contiguous(memory_format=torch.channels_last))
    logits, marks, distances = said.split([len(ROLES), len(STATES), 4 * len(PLANES)], 1)
    weights = weights.float() * PLANE_WEIGHTS[:, None, None]
    held = weights * (roles >= 0)

    owner = roles[:, PLANE_OF_ROLE]
    wanted = (owner == EVERY_ROLE).float()
    is_known = (owner != UNKNOWN) & (complete[:, :, None, None] | (owner >= 0))
    error = cross_entropy(logits, wanted, reduction="none") * (0.1 + (logits.sigmoid() - wanted).abs())
    role_loss = (error * is_known * weights[:, PLANE_OF_ROLE]).sum() / held.sum().clamp(min=1)

    reach = torch.cat([MIDDLES - sides[:, :, :2], sides[:, :, 2:] - MIDDLES], 2).clamp(0, FARTHEST)
    # A box is put together from the cells next to its sides, so theirs matter most.
    error = (distances.unflatten(1, (len(PLANES), 4)) - torch.log1p(reach / CELL)).abs() * (0.3 + 2 * (reach < 2 * CELL))
    side_loss = (error.mean(2) * held).sum() / held.sum().clamp(min=1)

    is_toggle = (roles[:, :1] == TOGGLES[:, None, None]).any(1, keepdim=True)
    state_loss = (cross_entropy(marks, states.float(), reduction="none") * is_toggle).sum() / is_toggle.sum().clamp(min=1)
    return torch.stack([role_loss, side_loss, 0.15 * state_loss])


def batches():
    """Drawing is slower than a GPU, which therefore sees each batch again in other colours."""
    shares = {path: float(share) for path, share in (archive.split("=") for archive in options.archives)}
    held = []
    for batch in torch.utils.data.DataLoader(Crops(shares), options.batch, num_workers=max(1, os.cpu_count() - 2), pin_memory=has_gpu):
        batch = [part.to(device, non_blocking=True) for part in batch]
        yield batch
        if has_gpu:
            held = [*held[-BATCHES_HELD:], batch]
            yield random.choice(held)


torch.backends.cudnn.benchmark = True
network = Detector().to(device, memory_format=torch.channels_last)
if options.start:
    network.load_state_dict(torch.load(options.start, map_location=device))
groups = [{"params": [one for one in network.parameters() if (one.ndim > 1) == decays], "weight_decay": 0.05 * decays} for decays in (True, False)]
optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=has_gpu)
started, recent = time.time(), 0
for step, batch in enumerate(batches(), 1):
    done = (time.time() - started) / 60 / options.minutes
    if done >= 1:
        break
    for group in optimiser.param_groups:
        group["lr"] = options.rate * min(1, step / 200) * (0.505 + 0.495 * math.cos(math.pi * done))
    optimiser.zero_grad()
    parts = losses(network, *batch)
    parts.sum().backward()
    torch.nn.utils.clip_grad_norm_(network.parameters(), 2)
    optimiser.step()
    recent = 0.98 * recent + 0.02 * parts.detach()
    if step % 1000 == 0 or step in (2, 200):
        print(f"step {step}, {time.time() - started:.0f} s: roles, sides, states", *(f"{part:.4f}" for part in recent.tolist()), flush=True)
        torch.save(network.state_dict(), options.weights)
torch.save(network.state_dict(), options.weights)
