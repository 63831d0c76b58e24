"""The detailed forms of a translation: JSON with its trees, and lists of alternatives."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from kouyi.documents.passages import Passage
from kouyi.translator import Translator
from smt.result import Derivation, Node, Translation

# JSON allows these three as they are, but many readers of JSON Lines would take them for line ends.
_LINE_ENDS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


@dataclass(frozen=True)
class Report:
    as_json: bool
    nbest: int | None
    spaced: bool = True  # a blank line ends each list of alternatives

    def __call__(self, translator: Translator, passage: Passage) -> str:
        text = passage.text
        translations = translator.alternatives(text, self.nbest) if self.nbest else [translator.translate(text)]
        if not self.as_json:
            return "".join(f"{translation.english}\n" for translation in translations) + "\n" * self.spaced
        record = {"chinese": text, **_translation(translations[0])}
        if self.nbest:
            record["nbest"] = [_translation(translation) for translation in translations]
        return json.dumps(record, ensure_ascii=False).translate(_LINE_ENDS) + "\n"


def _translation(translation: Translation) -> dict[str, Any]:
    return {
        "english": translation.english,
        "doubts": translation.doubts,
        "derivations": [_derivation(derivation) for derivation in translation.derivations],
    }


def _derivation(root: Derivation) -> dict[str, Any]:
    record = {
        **_node(root),
        "score": root.score,
        "totals": dict(root.totals),
        "chinese_words": [asdict(word) for word in root.chinese_words],
        "english_words": root.english_words,
        "links": root.links,
    }
    return record | ({"word_tree": asdict(root.word_tree)} if root.word_tree else {})


def _node(node: Node) -> dict[str, Any]:
    optional = {
        "order": node.order,
        "order_probability": node.order_probability,
        "annotation": node.annotation and asdict(node.annotation),
        "touched_up": node.touched_up or None,
    }
    return {
        "span": node.span,
        "rule": node.rule,
        "english": node.english,
        "features": dict(node.features),
        **{name: value for name, value in optional.items() if value is not None},
        "children": [_node(child) for child in node.children],
    }
