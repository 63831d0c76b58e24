"""WordTM's stages."""

from smt.topology import choice, model
from smt.train.base_stages import Base
from smt.train.wordtm.choices import fit_choices
from smt.train.wordtm.embeddings import embed_words
from smt.train.wordtm.fit import fit_network
from smt.train.wordtm.forcing import force_pairs
from smt.train.wordtm.labelling import label_spans
from smt.train.workshop import Stage, Workshop

SIZE = 100  # of a vector; the paper's best
_FORCED_WORDS = 600_000
_CHOICE_WORDS = 4_000_000


def train_wordtm(workshop: Workshop, base: Base, parser: Stage) -> dict[str, Stage]:
    """The pack's subfolders: the paper's network, and its English side."""
    network = train_network(workshop, base, parser, SIZE)
    choices = workshop.stage(choice.PART, fit_choices, base.encoded, base.alignment, network, _CHOICE_WORDS)
    return {model.PART: network, choice.PART: choices}


def train_network(workshop: Workshop, base: Base, parser: Stage, size: int) -> Stage:
    embeddings = workshop.stage(f"embeddings_{size}", embed_words, base.encoded, size)
    return workshop.stage(f"wordtm_{size}", fit_network, base.encoded, embeddings, *find_trees(workshop, base, parser))


def find_trees(workshop: Workshop, base: Base, parser: Stage) -> tuple[Stage, Stage]:
    """The forced trees, and their sentences' labels."""
    forced = workshop.stage("forced_trees", force_pairs, base.encoded, base.parts["grammar"], _FORCED_WORDS)
    return forced, workshop.stage("forced_labels", label_spans, base.encoded, forced, parser)
