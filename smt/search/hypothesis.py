"""One complete derivation, in the flat form that search gives."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(slots=True)
class Hypothesis:
    """A step is the use of one edge. Steps are in pre-order from the goal, with children in Chinese order."""

    score: float
    totals: NDArray  # a value for each of the decoder's features
    edges: NDArray[np.int32]
    step_features: NDArray  # a row for each step; what rescoring changes is only in `totals`
    words: NDArray[np.uint32]  # English ids, with slots not yet filled
    word_steps: NDArray[np.int32]  # the step that wrote each word
    word_links: NDArray[np.uint64]  # for each word, a mask of the tokens that it translates

    def copy(self) -> "Hypothesis":
        """One to keep. Search gives views of the arrays of a whole k-best list, which would all be kept with it."""
        arrays: tuple[NDArray, ...] = (
            self.totals,
            self.edges,
            self.step_features,
            self.words,
            self.word_steps,
            self.word_links,
        )
        return Hypothesis(self.score, *(array.copy() for array in arrays))
