"""The exported network, scoring a tree of prefixes, against NumPy scoring one translation at a time."""

import numpy as np
from scipy.special import log_softmax, softmax

from smt.neural.model import NETWORK, NeuralModel
from smt.neural.shape import BANDS, DECODER_LAYERS, ENCODER_LAYERS, HEADS, HIDDEN, POSITIONS, WIDTH, attention_bias
from smt.neural.symbols import GLOSSES
from smt.pack.vocabulary import BEGIN, END, Vocabulary
from smt.train.neural.export import export_transformer

CHINESE, ENGLISH = 40, BANDS[-1] + 50
STACKS = {"encoder": (ENCODER_LAYERS, ["own"]), "decoder": (DECODER_LAYERS, ["own", "cross"])}


def random_weights(random):
    matrices = {"chinese": (CHINESE, WIDTH), "english": (ENGLISH, WIDTH), "band_vectors": (len(BANDS), WIDTH)}
    matrices |= {f"{side}_positions": (POSITIONS, WIDTH) for side in ("chinese", "english")}
    norms = [f"{stack}_norm" for stack in STACKS]
    for stack, (layers, attentions) in STACKS.items():
        for layer in (f"{stack}.{number}" for number in range(layers)):
            norms += [f"{layer}.norm", *(f"{layer}.{each}.norm" for each in attentions)]
            matrices |= {f"{layer}.widen.weight": (HIDDEN, WIDTH), f"{layer}.narrow.weight": (WIDTH, HIDDEN)}
            for part in ("query", "key", "value", "out"):
                matrices |= {f"{layer}.{each}.{part}.weight": (WIDTH, WIDTH) for each in attentions}
    weights = {name: random.normal(size=shape) / shape[1] ** 0.5 for name, shape in matrices.items()}
    for name in norms:
        weights |= {f"{name}.weight": random.uniform(0.7, 1.3, WIDTH), f"{name}.bias": random.normal(0, 0.1, WIDTH)}
    sizes = BANDS[0] + len(BANDS), *np.diff([*BANDS, ENGLISH])
    weights |= {f"priors.{band}": random.normal(size=size) for band, size in enumerate(sizes)}
    weights["symbol_gains"] = random.uniform(0.2, 0.8, (3 + GLOSSES, WIDTH))
    return {name: values.astype(np.float32) for name, values in weights.items()}


def log_probability(weights, chinese, english):
    def linear(name, values):
        return values @ weights[f"{name}.weight"].T

    def norm(name, values):
        plain = (values - values.mean(axis=1, keepdims=True)) / values.std(axis=1, keepdims=True)
        return plain * weights[f"{name}.weight"] + weights[f"{name}.bias"]

    def attend(name, asking, seen, bias):
        parts = ("query", asking), ("key", seen), ("value", seen)
        queries, keys, values = (np.array(np.hsplit(linear(f"{name}.{part}", of), HEADS)) for part, of in parts)
        shares = softmax(queries @ keys.mT / (WIDTH / HEADS) ** 0.5 + bias, axis=2)
        return linear(f"{name}.out", np.hstack(shares @ values))

    def stack(name, side, embedded, source=None):
        places = np.arange(len(embedded))
        bias = attention_bias(places, True if source is None else places <= places[:, None])
        states = (embedded + weights[f"{side}_positions"][places.clip(max=POSITIONS - 1)]) * WIDTH**0.5
        for layer in (f"{name}.{number}" for number in range(STACKS[name][0])):
            asking = norm(f"{layer}.own.norm", states)
            states += attend(f"{layer}.own", asking, asking, bias)
            if source is not None:
                states += attend(f"{layer}.cross", norm(f"{layer}.cross.norm", states), source, 0)
            states += linear(f"{layer}.narrow", linear(f"{layer}.widen", norm(f"{layer}.norm", states)).clip(0))
        return norm(f"{name}_norm", states)

    vectors = np.hstack([weights["chinese"][chinese[:, :3]], weights["english"][chinese[:, 3:]]])
    source = stack("encoder", "chinese", (vectors * weights["symbol_gains"]).sum(axis=1))
    states = stack("decoder", "english", weights["english"][[BEGIN, *english]], source)
    first, *later = np.split(weights["english"], BANDS)
    head = log_softmax(states @ np.vstack([first, weights["band_vectors"]]).T + weights["priors.0"], axis=1)
    tails = [
        head[:, [BANDS[0] + band]] + log_softmax(states @ table.T + weights[f"priors.{band + 1}"], axis=1)
        for band, table in enumerate(later)
    ]
    return np.hstack([head[:, : BANDS[0]], *tails])[np.arange(len(states)), [*english, END]].sum()


def test_the_int8_network_scores_a_list_as_numpy_scores_each_translation(tmp_path):
    random = np.random.default_rng(0)
    weights = random_weights(random)
    export_transformer(tmp_path / NETWORK, weights)
    vocabulary = Vocabulary.of([])
    for name in ("chinese.txt", "english.txt"):
        vocabulary.write(tmp_path / name)
    np.save(tmp_path / "glosses.npy", np.zeros((len(vocabulary), GLOSSES), np.uint16))
    model = NeuralModel(tmp_path)

    edges = [20, 21, *(edge + step for edge in BANDS for step in (-1, 0)), ENGLISH - 1]
    short = [random.choice(edges, length).tolist() for length in random.integers(5, size=25)]
    for length, translations in ((1, [[20]]), (7, short), (POSITIONS + 2, random.choice(edges, (9, 70)).tolist())):
        chinese = np.hstack([random.integers(CHINESE, size=(length, 3)), random.choice(edges, (length, GLOSSES))])
        for english, found in zip(translations, model.read(chinese).log_probabilities(translations), strict=True):
            rounding = 0.12 * (len(english) + 1) ** 0.75
            assert abs(found - log_probability(weights, chinese, english)) < rounding
