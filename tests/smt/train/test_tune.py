import numpy as np

from kouyi.paths import SHIPPED_PACK
from smt.engine import Engine
from smt.evaluate.references import ReferenceSet
from smt.pack.folder import Pack
from smt.search.decoder import FINAL, Decoder
from smt.systems import SYSTEMS
from smt.train.tune import tune_final

CHINESE = [
    "我想买一张去北京的票。",
    "风从南边来。",
    "他每天早上都喝咖啡。",
    "我已经很久没有去游泳了。",
    "二月份这里很冷。",
]


def test_final_weights_follow_the_references_and_leave_search_alone():
    pack = Pack(SHIPPED_PACK)
    engine, decoder = Engine(pack, "full"), Decoder(pack, SYSTEMS["full"])
    liked = [
        max(engine.alternatives(line, 20), key=lambda each: each.derivations[0].totals["neural"]) for line in CHINESE
    ]
    references = ReferenceSet("liked", CHINESE, [[each.english] for each in liked])
    search = {name: weight for name, weight in pack.manifest.weights["full"].items() if not name.startswith(FINAL)}
    tuned = tune_final(decoder, [(references, 1.0)], search, np.random.default_rng(0))
    assert tuned.weights[f"{FINAL}neural"] > 0.5
    assert tuned.weights.items() >= search.items()
