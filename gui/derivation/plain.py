"""The decoder's placeholders and the treebank's labels, in words that the user knows."""

from dataclasses import replace
from typing import TypeVar

from gui.language import tr
from smt.result import Derivation, Node
from smt.syntax.labels import PHRASE_OF_TAG

AnyNode = TypeVar("AnyNode", bound=Node)


def as_written(derivation: Derivation, chinese: str) -> Derivation:
    """With the words of `chinese` where the decoder saw `<number>`, `<term>` or simplified characters.

    Rules keep their placeholders, since they hold for any number or name.
    """
    seen = derivation.chinese_words
    written = tuple(replace(word, text=chinese[slice(*word.span)] or word.text) for word in seen)

    def rewrite(node: AnyNode) -> AnyNode:
        annotation = node.annotation
        if annotation:
            heads = (written[index].text for index in range(*node.words) if seen[index].text == annotation.head)
            annotation = replace(annotation, head=next(heads, annotation.head))
        return replace(node, annotation=annotation, children=tuple(map(rewrite, node.children)))

    return replace(rewrite(derivation), chinese_words=written)


def phrase_name(label: str) -> str:
    """LABTG labels a span that is no whole phrase LEFT-COVERING-RIGHT."""
    parts = label.split("-")
    name = _kind(parts[len(parts) // 2])
    return f"{tr('{kind}, in part', kind=name)}\n({label})" if len(parts) > 1 else f"{name} ({label})"


def _kind(label: str) -> str:
    return {
        "NP": tr("Noun phrase"),
        "VP": tr("Verb phrase"),
        "QP": tr("Quantity"),
        "ADVP": tr("Adverb phrase"),
        "DVP": tr("Adverb phrase"),
        "ADJP": tr("Adjective phrase"),
        "DP": tr("Determiner phrase"),
        "IP": tr("Clause"),
        "CP": tr("Clause"),
        "PP": tr("Preposition phrase"),
        "LCP": tr("Place or time"),
        "DNP": tr("Modifier with 的"),
        "FRAG": tr("Fragment"),
        "PU": tr("Punctuation"),
    }.get(PHRASE_OF_TAG.get(label, label), tr("Function word"))
