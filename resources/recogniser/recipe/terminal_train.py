"""Teaches a trained first network the terminal faces: python terminal_train.py START SHARDS TERMINAL_SHARDS RUN --steps N."""

import argparse
import copy
import pickle
import random
import time
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from alphabet import CLASSES
from network import Recogniser
from second_start import start_from
from train import Muon, losses, pack

ORDINARY, TERMINAL, WARM_UP = 44, 20, 30
# Softened, the old network's unlikely readings count too, and the reader's sureness rests on those.
SOFTENING = 2


def loaded(file, lines):
    """The network in a file. Its batch norms stay fixed, or the new lines would shift them for every font."""
    network = Recogniser(CLASSES).to(memory_format=torch.channels_last)
    for layer in (*network.shapes, *network.context):
        layer[1].momentum = 1
    start_from(network, file, *pack(lines)[:2])
    return network.eval()


def drift(network, teacher, lines):
    """How far the network's answers are from the old network's, per character."""
    ink, mask, _ = pack(lines)
    ink, inside = ink.contiguous(memory_format=torch.channels_last), mask.flatten().repeat_interleave(2) > 0
    new, old = ((each(ink, mask)[0, inside] / SOFTENING).log_softmax(1) for each in (network, teacher))
    return F.kl_div(new, old, log_target=True, reduction="sum") * SOFTENING**2 / sum(len(line[1]) // 2 for line in lines)


def batches(folder, size):
    lines = [line for file in sorted(folder.glob("*.shard")) for line in pickle.loads(file.read_bytes())]
    while True:
        random.shuffle(lines)
        yield from (lines[at : at + size] for at in range(0, len(lines) - size + 1, size))


def main():
    parser = argparse.ArgumentParser()
    for name in ("start", "shards", "terminal_shards", "run"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--rate", type=float, default=0.2, help="the share of train.py's learning rate")
    parser.add_argument("--hold", type=float, default=3, help="the weight of agreeing with the old network")
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    random.seed(1)
    ordinary, terminal = batches(options.shards, ORDINARY), batches(options.terminal_shards, TERMINAL)
    network = loaded(options.start, [line for _ in range(6) for line in next(ordinary)])
    teacher = copy.deepcopy(network).requires_grad_(False)
    hidden = [p for p in network.parameters() if p.ndim == 4 and p.shape[1] > 1]
    rest = [p for p in network.parameters() if p.ndim != 4 or p.shape[1] == 1]
    optimisers = [(Muon(hidden, 0), 0.015), (torch.optim.Adam(rest, betas=(0.9, 0.98)), 0.003)]
    average = torch.optim.swa_utils.AveragedModel(network, multi_avg_fn=torch.optim.swa_utils.get_ema_multi_avg_fn(0.97), use_buffers=True)
    options.run.mkdir(parents=True, exist_ok=True)
    recent = []
    for step in range(1, options.steps + 1):
        ctc, centred = losses(network, next(terminal))
        drifted = drift(network, teacher, next(ordinary))
        network.zero_grad()
        (ctc + 0.1 * centred + options.hold * drifted).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2)
        for optimiser, peak in optimisers:
            optimiser.param_groups[0]["lr"] = peak * options.rate * min(step / WARM_UP, 1 - (step - 1) / options.steps)
            optimiser.step()
        recent.append((ctc.item(), centred.item(), drifted.item()))
        if step % 4 == 0:
            average.update_parameters(network)
        if step % 100 == 0 or step == options.steps:
            print(step, *np.mean(recent, axis=0).round(4), f"{time.process_time():.0f} s", flush=True)
            recent = []
            torch.save((step, [network.state_dict(), average.state_dict()]), options.run / "checkpoint.pt")


if __name__ == "__main__":
    main()
