"""Random trees, and a parser that gives them."""

import numpy as np

from smt.syntax.heads import best_heads
from smt.syntax.labels import TAGS
from smt.syntax.parser import REACH
from smt.syntax.tree import Tree

EMBEDDING, STATE, ARC = 4, 5, 6


def random_parser_weights(random):
    shapes = {"embedding.weight": (30, EMBEDDING)}
    for layer, inputs in enumerate([3 * EMBEDDING, 2 * STATE]):
        for suffix in (f"l{layer}", f"l{layer}_reverse"):
            shapes |= {f"lstm.weight_ih_{suffix}": (4 * STATE, inputs), f"lstm.weight_hh_{suffix}": (4 * STATE, STATE)}
            shapes |= {f"lstm.bias_{kind}_{suffix}": (4 * STATE,) for kind in ("ih", "hh")}
    linear = dict.fromkeys(["dependent", "head"], (ARC, 2 * STATE)) | {"tag": (len(TAGS), 2 * STATE)}
    for name, shape in (linear | {"wanted": (ARC, ARC), "distance": (2 * REACH + 1, ARC)}).items():
        shapes |= {f"{name}.weight": shape, f"{name}.bias": shape[:1]}
    return {name: random.normal(size=shape).astype(np.float16).astype(np.float32) for name, shape in shapes.items()}


def random_trees(length, count=25):
    random = np.random.default_rng(length)
    return [
        Tree(
            random.choice(list("甲乙丙丁戊,"), length).tolist(),
            random.choice(TAGS, length).tolist(),
            best_heads(random.normal(size=(length, length))),
        )
        for _ in range(count)
    ]
