"""Trains, or goes on from RUN/checkpoint.pt: python train.py SHARDS RUN --steps N --decay-from M."""

import argparse
import pickle
import time
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from alphabet import CLASSES, SECOND_CLASSES
from network import Recogniser
from second_start import start_from

BATCH, WARM_UP, GAP = 64, 100, 16


def pack(lines):
    """Lays lines end to end in one strip, as the reader does. Returns the strip, its mask and each line's first frame."""
    starts = np.cumsum([4] + [picture.shape[1] + GAP for picture, _, _ in lines])
    width = (starts[-1] + 255) // 256 * 256
    ink, mask = np.zeros((1, 1, 24, width), np.uint8), np.zeros((1, 1, 1, width // 4), np.float32)
    for start, (picture, _, _) in zip(starts, lines):
        ink[0, 0, :, start : start + picture.shape[1]] = picture
        mask[0, 0, 0, start // 4 : (start + picture.shape[1]) // 4] = 1
    return torch.from_numpy(ink) / 255, torch.from_numpy(mask), starts[:-1] // 2


def losses(network, lines):
    """CTC, and a second loss that puts each character's peak on its centre, from which the reader makes boxes."""
    ink, mask, starts = pack(lines)
    scores = network(ink.contiguous(memory_format=torch.channels_last), mask)[0].log_softmax(1)
    labels = [torch.frombuffer(line[1], dtype=torch.int16).long() for line in lines]
    centres = torch.cat([torch.frombuffer(line[2], dtype=torch.int16).long() // 2 + start for line, start in zip(lines, starts)])
    # One split, not a slice a line: a slice's gradient is as large as the whole strip.
    pieces = scores.split(np.diff([0, *starts, len(scores)]).tolist())[1:]
    ctc = sum(
        F.ctc_loss(piece[: line[0].shape[1] // 2], label, (line[0].shape[1] // 2,), (len(label),), reduction="sum", zero_infinity=True)
        for piece, line, label in zip(pieces, lines, labels)
    )
    targets = torch.cat(labels)
    return ctc / len(targets), -scores[centres, targets].mean()


class Muon(torch.optim.Optimizer):
    """Momentum, orthogonalised. PyTorch's own takes only matrices and works in bfloat16, which is slow on a CPU."""

    def __init__(self, parameters, lr):
        super().__init__(parameters, {"lr": lr})

    @torch.no_grad()
    def step(self):
        for group in self.param_groups:
            for weights in group["params"]:
                momentum = self.state[weights].setdefault("momentum", torch.zeros_like(weights)).lerp_(weights.grad, 0.07)
                update = weights.grad.lerp(momentum, 0.93).flatten(1)
                update /= update.norm() + 1e-7
                for _ in range(4):
                    gram = update @ update.T
                    update = torch.addmm(update, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), update, beta=3.4445)
                weights.mul_(1 - group["lr"] * 0.03).sub_(update.reshape(weights.shape), alpha=group["lr"])


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("shards", type=Path)
    parser.add_argument("run", type=Path)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--decay-from", type=int, required=True)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--start", help="the first network's file, to train the second from")
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(1)
    network = Recogniser(SECOND_CLASSES if options.start else CLASSES).to(memory_format=torch.channels_last)
    lines = pickle.loads((options.shards / "0.shard").read_bytes())
    if options.start:
        start_from(network, options.start, *pack(lines[::48])[:2])
        network.shapes[:2].requires_grad_(False)  # strokes are the same in every script
    hidden = [p for p in network.parameters() if p.ndim == 4 and p.shape[1] > 1 and p.requires_grad]
    rest = [p for p in network.parameters() if p.ndim != 4 or p.shape[1] == 1]
    optimisers = [(Muon(hidden, 0), 0.015), (torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.01), 0.003)]
    average = torch.optim.swa_utils.AveragedModel(network, multi_avg_fn=torch.optim.swa_utils.get_ema_multi_avg_fn(0.97), use_buffers=True)
    parts = [network, average, *(optimiser for optimiser, _ in optimisers)]
    checkpoint, step, loaded, recent = options.run / "checkpoint.pt", 0, None, []
    options.run.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        step, states = torch.load(checkpoint)
        for part, state in zip(parts, states):
            part.load_state_dict(state)
    per_shard = len(lines) // BATCH
    while step < options.steps:
        if loaded != step // per_shard:
            loaded = step // per_shard
            while not (options.shards / f"{loaded}.shard").exists():
                time.sleep(1)  # render.py may still be drawing it
            lines = pickle.loads((options.shards / f"{loaded}.shard").read_bytes())
        rate = min((step + 1) / WARM_UP, 1, (options.steps - step) / (options.steps - options.decay_from))
        ctc, centred = losses(network, lines[step % per_shard :: per_shard])
        network.zero_grad()
        (ctc + (1 if step < 300 and not options.start else 0.1) * centred).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2)
        for optimiser, peak in optimisers:
            optimiser.param_groups[0]["lr"] = peak * rate
            optimiser.step()
        step += 1
        recent.append((ctc.item(), centred.item()))
        if step % 4 == 0:
            average.update_parameters(network)
        if step % 100 == 0 or step == options.steps:
            print(step, *np.mean(recent, axis=0).round(4), f"{time.process_time():.0f} s", flush=True)
            recent = []
            torch.save((step, [part.state_dict() for part in parts]), options.run / "checkpoint.part")
            (options.run / "checkpoint.part").rename(checkpoint)


if __name__ == "__main__":
    main()
