"""Word alignment: eflomal in both directions, joined by grow-diag-final-and (Koehn et al. 2003)."""

import math
import re
from array import array
from collections.abc import Set
from pathlib import Path

import eflomal

from smt.train.encoded import Corpus
from smt.train.pairs import DICTIONARY
from smt.train.workshop import progress

Link = tuple[int, int]
_SHARD = 1_200_000  # pairs that eflomal holds in memory at once
_SAMPLERS = 2
_MAX_ITERATIONS = 200  # eflomal's own choice runs into thousands on a small corpus
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ie[sd]|e[sd]|ly|(?<!s)s|[ey])$")
_NEIGHBOURS = [(-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)]


def align_corpus(folder: Path, encoded: Path) -> None:
    corpus = Corpus(encoded)
    # Chinese does not inflect, so English forms of one word share their evidence.
    stems = [_ENDING.sub("", word.lower()) for word in corpus.english.words]
    forward, backward = folder / "forward", folder / "backward"
    with (folder / "links").open("wb") as out:
        for shard in corpus.chunks(math.ceil(len(corpus) / math.ceil(len(corpus) / _SHARD))):
            iterations = min(_MAX_ITERATIONS, max(6, round(5000 / math.sqrt(len(shard)))))
            schedule = (max(2, iterations // 4), max(2, iterations // 4), iterations)
            eflomal.Aligner(n_samplers=_SAMPLERS, n_iterations=schedule).align(
                (" ".join(map(str, corpus.pair(index)[0])) for index in shard),
                (" ".join(stems[word] for word in corpus.pair(index)[1]) for index in shard),
                links_filename_fwd=str(forward),
                links_filename_rev=str(backward),
            )
            with forward.open(encoding="ascii") as forwards, backward.open(encoding="ascii") as backwards:
                for index, *lines in zip(progress(shard, "pairs"), forwards, backwards, strict=True):
                    out.write(array("Q", _masks(corpus, index, *map(_read_links, lines))))
    forward.unlink()
    backward.unlink()


def _read_links(line: str) -> set[Link]:
    numbers = map(int, line.replace("-", " ").split())
    return set(zip(numbers, numbers, strict=True))


def _masks(corpus: Corpus, index: int, forward: set[Link], backward: set[Link]) -> list[int]:
    source, target, masks = corpus.pair(index)
    if corpus.origins[index] == DICTIONARY:  # an entry is one phrase, never to be taken apart
        return [(1 << len(target)) - 1] * len(source)
    known, taken = [bool(mask) for mask in masks], sum(masks)
    for at, english_at in symmetrise(forward, backward):
        if not known[at] and not taken >> english_at & 1:
            masks[at] |= 1 << english_at
    return masks


def symmetrise(forward: Set[Link], backward: Set[Link]) -> set[Link]:
    links = set(forward & backward)
    sources, targets = {source for source, _ in links}, {target for _, target in links}
    undecided = sorted(forward ^ backward)

    def add(link: Link) -> None:
        links.add(link)
        sources.add(link[0])
        targets.add(link[1])

    size = -1
    while size != len(links):
        size = len(links)
        for source, target in undecided:
            if (source not in sources or target not in targets) and any(
                (source + across, target + down) in links for across, down in _NEIGHBOURS
            ):
                add((source, target))
    for source, target in undecided:
        if source not in sources and target not in targets:
            add((source, target))
    return links
