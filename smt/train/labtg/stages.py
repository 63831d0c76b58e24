"""The stages that make the models of `mebtg` and `labtg`."""

from smt.features import annotated_order, annotated_rules, boundary_order, inversions
from smt.syntax.annotation import Scheme
from smt.train.base_stages import Base
from smt.train.labtg.annotate import annotate_corpus
from smt.train.labtg.order_models import BNL, HWT, SL, train_annotated_order, train_boundary_order, train_inversions
from smt.train.labtg.rule_model import train_annotated_rules
from smt.train.workshop import Stage, Workshop

PAIRS = 300_000  # the most that are learnt from, which bounds time and memory on any corpus


def train_mebtg(workshop: Workshop, base: Base) -> dict[str, Stage]:
    part = boundary_order.PART
    return {part: workshop.stage(part, train_boundary_order, base.encoded, base.alignment, PAIRS)}


def parse_corpus(workshop: Workshop, base: Base, parser: Stage) -> Stage:
    return workshop.stage("annotate", annotate_corpus, base.encoded, parser, PAIRS)


def train_labtg(workshop: Workshop, base: Base, parser: Stage) -> dict[str, Stage]:
    """The parts that `labtg` needs besides the parser and those of `mebtg`."""
    inputs = base.encoded, base.alignment, parse_corpus(workshop, base, parser), Scheme.BOUNDARIES
    order, rules = annotated_order.PART, annotated_rules.PART
    return {
        order: workshop.stage(order, train_annotated_order, *inputs, SL + BNL + HWT),
        rules: workshop.stage(rules, train_annotated_rules, *inputs),
    }


def train_inversion_model(workshop: Workshop, base: Base, parser: Stage) -> dict[str, Stage]:
    """The part that only `full` uses."""
    part, parsed = inversions.PART, parse_corpus(workshop, base, parser)
    return {part: workshop.stage(part, train_inversions, base.encoded, base.alignment, parsed)}
