from dataclasses import replace

import numpy as np

from kouyi.paths import SHIPPED_PACK
from smt.engine import Engine
from smt.evaluate.references import ReferenceSet
from smt.pack.folder import Pack
from smt.search.decoder import FINAL, Decoder
from smt.systems import SYSTEMS
from smt.train.tune import tune_final

CHINESE = [
    subject + rest
    for subject in ("我", "他们", "你的朋友")
    for rest in ("想买一张去北京的票。", "每天早上都喝咖啡。", "已经很久没有去游泳了。", "把钥匙忘在车里了。")
]


def test_final_weights_follow_the_references_and_leave_search_alone():
    pack = Pack(SHIPPED_PACK)
    search = {name: weight for name, weight in pack.manifest.weights["full"].items() if not name.startswith(FINAL)}
    search |= {"draft_words": 0.0, "draft_pairs": 0.0}  # or search would already agree with the network
    system = replace(SYSTEMS["full"], effort=replace(SYSTEMS["full"].effort, touch_up=False))
    trusting = Engine(pack, system, search | {f"{FINAL}neural": 1.5})
    references = ReferenceSet("trusting", CHINESE, [[trusting.translate(line).english] for line in CHINESE])
    tuned = tune_final(Decoder(pack, system), [(references, 1.0)], search, np.random.default_rng(0))
    assert tuned.weights[f"{FINAL}neural"] > 0.3
    assert tuned.weights.items() >= search.items()
