"""Chooses the best projective dependency tree (Eisner 1996)."""

import numpy as np
from numpy.typing import NDArray

from smt.syntax.tree import ROOT


def best_heads(scores: NDArray) -> list[int]:
    """`scores[word, head]` scores an arc, and `scores[word, word]` that word as the only root."""
    favourites = [ROOT if head == word else head for word, head in enumerate(scores.argmax(axis=1).tolist())]
    return favourites if is_projective_tree(favourites) else _eisner(scores)


def is_projective_tree(heads: list[int]) -> bool:
    """Such a tree, and nothing else, can be built by joining neighbours that have all their own dependents."""
    waiting = [0] * (len(heads) + 1)  # dependents not yet joined; the last entry is ROOT's
    for head in heads:
        waiting[head] += 1
    stack: list[int] = []
    for word in range(len(heads)):
        stack.append(word)
        while len(stack) > 1:
            left, right = stack[-2:]
            if heads[left] == right and not waiting[left]:
                waiting[heads[stack.pop(-2)]] -= 1
            elif heads[right] == left and not waiting[right]:
                waiting[heads[stack.pop()]] -= 1
            else:
                break
    return len(stack) == 1 and heads[stack[0]] == ROOT


def _eisner(scores: NDArray) -> list[int]:
    """A span is headed at its left or right end. It is `open` while the word at its other end may gain dependents.

    Tables are by (start, width) or, where their name ends in `_to`, by (end, width), so that each step is a slice.
    """
    size = len(scores)
    left, left_to, right, right_to, left_open, right_open_to = np.zeros((6, size, size), np.float32)
    for width in range(1, size):
        count = size - width
        joined = (left[:count, :width] + right_to[width:, width - 1 :: -1]).max(axis=1)
        left_open[:count, width] = joined + scores.diagonal(-width)
        right_open_to[width:, width] = joined + scores.diagonal(width)
        best = (left_open[:count, 1 : width + 1] + left_to[width:, width - 1 :: -1]).max(axis=1)
        left[:count, width] = left_to[width:, width] = best
        best = (right[:count, :width] + right_open_to[width:, width:0:-1]).max(axis=1)
        right[:count, width] = right_to[width:, width] = best

    heads = [ROOT] * size
    root = int((right[0] + left_to[-1, ::-1] + scores.diagonal()).argmax())
    pending = [(root, 0), (root, size - 1)]  # a head, and the far end of its dependents on one side
    while pending:
        head, far = pending.pop()
        if not (width := abs(far - head)):
            continue
        if far > head:
            word = head + 1 + int((left_open[head, 1 : width + 1] + left_to[far, width - 1 :: -1]).argmax())
        else:
            word = far + int((right[far, :width] + right_open_to[head, width:0:-1]).argmax())
        heads[word] = head
        start, end = sorted((word, head))
        cut = start + int((left[start, : end - start] + right_to[end, end - start - 1 :: -1]).argmax())
        pending += [(word, far), (start, cut), (end, cut + 1)]
    return heads
