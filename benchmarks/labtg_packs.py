"""The packs that benchmarks.labtg compares. Each is trained only when a row that needs it is missing."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from smt.features import annotated_order, annotated_rules
from smt.pack.folder import Pack
from smt.syntax.annotation import Scheme
from smt.syntax.parser import PART as PARSER
from smt.train.base_stages import Base, train_base
from smt.train.labtg.order_models import train_annotated_order
from smt.train.labtg.rule_model import train_annotated_rules
from smt.train.labtg.stages import parse_corpus, train_inversion_model, train_labtg, train_mebtg
from smt.train.pipeline import assemble
from smt.train.recipe import Recipe
from smt.train.syntax.stages import train_parser
from smt.train.workshop import Stage, Workshop


class Packs:
    def __init__(self, recipe: Recipe, work: Path) -> None:
        self._recipe, self._work = recipe, work

    @cached_property
    def base(self) -> Base:
        return train_base(self._workshop, self._recipe)

    @cached_property
    def parser(self) -> Stage:
        return train_parser(self._workshop, self._recipe, self.base.names)

    def shipped(self) -> Pack:
        """With the models that `kouyi train` makes."""
        return self._pack("shipped", {})

    def with_order(self, name: str, scheme: Scheme, features: Sequence[str]) -> Pack:
        return self._pack(name, self._order(name, scheme, features))

    def with_rules(self, name: str, scheme: Scheme) -> Pack:
        return self._pack(name, self._rules(name, scheme))

    def with_both(self, name: str, scheme: Scheme, features: Sequence[str]) -> Pack:
        return self._pack(name, self._order(name, scheme, features) | self._rules(name, scheme))

    @cached_property
    def _workshop(self) -> Workshop:
        return Workshop(self._work)

    @cached_property
    def _parts(self) -> dict[str, Stage]:
        inputs = self._workshop, self.base, self.parser
        own = train_mebtg(self._workshop, self.base) | train_labtg(*inputs) | train_inversion_model(*inputs)
        return self.base.parts | {PARSER: self.parser} | own

    @cached_property
    def _corpus(self) -> tuple[Stage, ...]:
        return self.base.encoded, self.base.alignment, parse_corpus(self._workshop, self.base, self.parser)

    def _order(self, name: str, scheme: Scheme, features: Sequence[str]) -> dict[str, Stage]:
        stage = self._workshop.stage(f"labtg_order_{name}", train_annotated_order, *self._corpus, scheme, features)
        return {annotated_order.PART: stage}

    def _rules(self, name: str, scheme: Scheme) -> dict[str, Stage]:
        stage = self._workshop.stage(f"labtg_rules_{name}", train_annotated_rules, *self._corpus, scheme)
        return {annotated_rules.PART: stage}

    def _pack(self, name: str, changed: dict[str, Stage]) -> Pack:
        return Pack(self._workshop.stage(f"labtg_pack_{name}", assemble, self._parts | changed).folder)
