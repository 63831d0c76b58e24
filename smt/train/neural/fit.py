"""Trains the network, with a checkpoint that a stopped run goes on from."""

from pathlib import Path

import numpy as np
import torch

from smt.neural.symbols import Symbols
from smt.train.encoded import Corpus
from smt.train.neural.batches import Batches
from smt.train.neural.model import Model
from smt.train.neural.muon import Muon
from smt.train.workshop import progress, report

CHECKPOINT = "checkpoint.pt"
_MATRIX_RATE, _OTHER_RATE = 0.01, 0.003
_WARM_UP_STEPS = 80
_COOLING = 0.65  # the last share of training, over which the rates fall to nothing
_CHECKPOINT_STEPS = 100


def fit(folder: Path, encoded: Path, symbols: Path, epochs: int) -> None:
    torch.manual_seed(0)
    torch.set_flush_denormal(True)  # the moments of rare words decay into numbers that are slow to work with
    batches = Batches(Corpus(encoded), Symbols(symbols))
    model = Model(batches.english_counts())
    matrices = [layer.weight for layer in model.modules() if isinstance(layer, torch.nn.Linear)]
    others = [each for each in model.parameters() if all(each is not matrix for matrix in matrices)]
    in_bfloat16 = torch.cpu.get_capabilities().get("avx512_bf16", False)  # without it, bfloat16 is the slower
    optimisers = (
        Muon(matrices, _MATRIX_RATE, torch.bfloat16 if in_bfloat16 else torch.float32),
        torch.optim.AdamW(others, _OTHER_RATE, (0.9, 0.99), fused=True),
    )
    parts: list[Model | torch.optim.Optimizer] = [model, *optimisers]
    done = 0
    if (folder / CHECKPOINT).exists():
        done, randomness, states = torch.load(folder / CHECKPOINT)
        torch.set_rng_state(randomness)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    plan = batches.plan(epochs)
    losses = []
    for step in progress(range(done + 1, len(plan) + 1), "batches"):
        share = min(step / _WARM_UP_STEPS, 1, (1 - (step - 1) / len(plan)) / _COOLING)
        with torch.autocast("cpu", enabled=in_bfloat16):
            loss = -model(batches.read(plan[step - 1])).mean()
        loss.backward()
        for optimiser, rate in zip(optimisers, (_MATRIX_RATE, _OTHER_RATE), strict=True):
            optimiser.param_groups[0]["lr"] = rate * share
            optimiser.step()
        model.zero_grad()
        losses.append(loss.item())
        if step % _CHECKPOINT_STEPS == 0 or step == len(plan):
            torch.save((step, torch.get_rng_state(), [part.state_dict() for part in parts]), folder / "draft.pt")
            (folder / "draft.pt").replace(folder / CHECKPOINT)
            report(f"  batch {step} of {len(plan)}: perplexity {np.exp(np.mean(losses[-_CHECKPOINT_STEPS:])):.1f}")


def trained_model(folder: Path) -> Model:
    weights = torch.load(folder / CHECKPOINT)[2][0]
    model = Model(np.ones(len(weights["english"])))
    model.load_state_dict(weights)
    return model.eval().requires_grad_(False)
