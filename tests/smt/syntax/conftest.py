import numpy as np
import pytest

from smt.syntax.heads import best_heads
from smt.syntax.labels import TAGS
from smt.syntax.tree import Tree


@pytest.fixture
def random_trees():
    def make(length, count=25):
        random = np.random.default_rng(length)
        return [
            Tree(
                random.choice(list("甲乙丙丁戊,"), length).tolist(),
                random.choice(TAGS, length).tolist(),
                best_heads(random.normal(size=(length, length))),
            )
            for _ in range(count)
        ]

    return make
