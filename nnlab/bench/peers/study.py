"""The classic studies in NumPy. The materials are written out again, so the results also check nnlab's."""

from functools import cache
from itertools import pairwise

import numpy as np
from scipy.special import expit

from common import Job

# Each man's age, school (junior high, high, college), marriage and job (pusher, burglar, bookie).
GANGS = {
    "Jets": "Art 4JsP,Al 3JmB,Sam 2CsK,Clyde 4JsK,Mike 3JsK,Jim 2JdB,Greg 2HmP,John 2JmB,Doug 3HsK,Lance 2JmB,"
    "George 2JdB,Pete 2HsK,Fred 2HsP,Gene 2CsP,Ralph 3JsP",
    "Sharks": "Phil 3CmP,Ike 3JsK,Nick 3HsP,Don 3CmB,Ned 3CmK,Karl 4HmK,Ken 2HsB,Earl 4HmB,Rick 3HdB,Ol 3CmP,"
    "Neal 3HsK,Dave 3HdP",
}


@cache
def gang_net() -> tuple[dict[str, int], np.ndarray]:
    """The index of each unit, and the weights."""
    men = [[f"_{man[:-5]}", man[:-5], gang, *man[-4:]] for gang, text in GANGS.items() for man in text.split(",")]
    pool_of = {unit: pool for man in men for pool, unit in enumerate(man)}
    index, pools = {unit: i for i, unit in enumerate(pool_of)}, np.array(list(pool_of.values()))
    w = np.eye(len(pools)) - (pools[:, None] == pools)
    for instance, *properties in men:
        linked = [index[unit] for unit in properties]
        w[index[instance], linked] = w[linked, index[instance]] = 1
    return index, w


def jets_numpy(job: Job) -> float:
    index, weights = gang_net()
    w = 0.1 * weights

    def probe(cues: list[str], asked: str) -> float:
        outside, record = np.zeros(len(w)), [np.full(len(w), -0.1)]
        outside[[index[cue] for cue in cues]] = 0.4
        for _ in range(job.size(100)):
            a = record[-1]
            u = w.dot(np.maximum(a, 0)) + outside
            a = 0.9 * a - 0.01 + u * np.where(u > 0, 1 - a, a + 0.2)
            record.append(np.minimum(np.maximum(a, -0.2), 1))
        return record[-1][index[asked]]

    total = probe(["Ken"], "Sharks") + probe(["Sharks", "2"], "Ken") + probe(["Jets"], "s")
    w[index["_Lance"], index["B"]] = w[index["B"], index["_Lance"]] = 0
    return (total + probe(["Lance"], "B")) / 4


def rescorla_numpy(job: Job) -> float:
    designs, total = ["A+ A-", "A+ AB+", "AB+", "A+,AB-", "A+,B+ AB+"], 0.0
    for design in designs:
        record = [np.zeros(2)]
        for phase in design.split():
            kinds = [(np.array(["A" in kind, "B" in kind], float), float("+" in kind)) for kind in phase.split(",")]
            for present, outcome in kinds * job.size(50):
                record.append(record[-1] + 0.2 * (outcome - present.dot(record[-1])) * present)
        total += record[-1][0]
    return total / len(designs)


def dopamine_numpy(job: Job) -> float:
    """All steps of a trial at once, which is exact, since no weight is read after it has changed."""
    v, reward = np.zeros(61), np.zeros(60)
    reward[53] = 1
    for _ in range(job.size(100)):
        delta = reward + v[1:] - v[:-1]
        v[41:60] += 0.3 * delta[41:]
    return v[41] - v[40]


def start(rng: np.random.Generator, receivers: int, *senders: tuple[int, float]) -> np.ndarray:
    """Weights from groups of senders, each with its count and reach, and then the biases."""
    return np.hstack([rng.uniform(-reach, reach, (receivers, count)) for count, reach in (*senders, (1, 0.5))])


def with_one(x: np.ndarray) -> np.ndarray:
    return np.c_[x, np.ones(len(x))]


def rms(misses: np.ndarray) -> float:
    return np.sqrt(np.mean(misses**2))


def interference_numpy(job: Job) -> float:
    rng = job.rng()
    items = rng.permuted(np.tile(np.arange(10) < 5, (26, 1)), axis=1).astype(float)
    a, b, c = items[:8], items[8:16], items[16:24]
    first, second = (with_one(np.c_[a, np.tile(context, (8, 1))]) for context in items[24:])

    def train(w: np.ndarray, v: np.ndarray, x: np.ndarray, t: np.ndarray, epochs: int) -> list[np.ndarray]:
        w, v, below = w.copy(), v.copy(), np.ones(51)
        h = below[:-1]
        for _ in range(job.size(epochs)):
            for case in rng.permutation(len(x)).tolist():
                expit(w.dot(x[case]), out=h)
                step = 0.2 * (t[case] - expit(v.dot(below)))
                w += (step.dot(v)[:-1] * h * (1 - h))[:, None].dot(x[case][None])
                v += step[:, None].dot(below[None])
        return [w, v]

    w, v = train(start(rng, 50, (20, 0.5)), start(rng, 10, (50, 0.5)), first, b, 100)
    train(w, v, np.r_[first, second], np.r_[b, c], 100)
    w, v = train(w, v, second, c, 50)
    return rms(b - expit(with_one(expit(first @ w.T)) @ v.T))


# What each concept adds under ISA, is, can and has. An item is its own last concept.
FACTS = {
    "all": "thing/living/grow/", "plant": "plant///roots", "animal": "animal//move/skin",
    "tree": "tree/big//bark branches", "flower": "flower/pretty//leaves petals",
    "bird": "bird//fly/wings feathers", "fish": "fish//swim/gills scales",
    "pine": "pine/green//", "oak": "oak///leaves", "rose": "rose/red//", "daisy": "daisy/yellow//",
    "robin": "robin/red//", "canary": "canary/yellow/sing/", "sunfish": "sunfish/yellow//", "salmon": "salmon/red//",
}  # fmt: skip


@cache
def living_things() -> np.ndarray:
    """The 36 targets of case 4 × item + relation."""
    texts = list(FACTS.values())
    lines = [[texts[0], texts[1 + item // 4], texts[3 + item // 2], texts[7 + item]] for item in range(8)]
    truths = [" ".join(text.split("/")[relation] for text in line).split() for line in lines for relation in range(4)]
    answers = sorted({answer for truth in truths for answer in truth})
    return np.array([[answer in truth for answer in answers] for truth in truths], float)


def semantics_numpy(job: Job) -> float:
    rng, t = job.rng(), living_things()
    items, relations = with_one(np.repeat(np.eye(8), 4, axis=0)), np.tile(np.eye(4), (8, 1))
    u, w, v = start(rng, 8, (8, 0.5)), start(rng, 15, (12, 0.5)), start(rng, 36, (15, 0.5))
    lower, upper = np.ones(13), np.ones(16)
    r, h = lower[:8], upper[:15]
    for _ in range(job.size(2500)):
        for case in rng.permutation(32).tolist():
            expit(u.dot(items[case]), out=r)
            lower[8:12] = relations[case]
            expit(w.dot(lower), out=h)
            y = expit(v.dot(upper))
            step = 0.1 * (t[case] - y) * y * (1 - y)
            hidden_step = step.dot(v)[:15] * h * (1 - h)
            u += (hidden_step.dot(w)[:8] * r * (1 - r))[:, None].dot(items[case][None])
            w += hidden_step[:, None].dot(lower[None])
            v += step[:, None].dot(upper[None])
    hidden = expit(with_one(np.c_[expit(items @ u.T), relations]) @ w.T)
    return rms(t - expit(with_one(hidden) @ v.T))


def elman(job: Job, x: np.ndarray, hiddens: int, from_input: float, elsewhere: float, eta: float, epochs: int) -> float:
    rng, units = job.rng(), x.shape[1]
    w, v = start(rng, hiddens, (units, from_input), (hiddens, elsewhere)), start(rng, units, (hiddens, elsewhere))
    lower, upper = np.ones(units + hiddens + 1), np.ones(hiddens + 1)
    now, context, h = lower[:units], lower[units:-1], upper[:-1]
    cases, states = list(pairwise(x)), []
    for learning in [True] * job.size(epochs) + [False]:
        h[:] = 0.5
        for given, target in cases:
            now[:], context[:] = given, h
            expit(w.dot(lower), out=h)
            if not learning:
                states.append(upper.copy())
                continue
            y = expit(v.dot(upper))
            step = eta * (target - y) * y * (1 - y)
            w += (step.dot(v)[:-1] * h * (1 - h))[:, None].dot(lower[None])
            v += step[:, None].dot(upper[None])
    return rms(x[1:] - expit(np.array(states) @ v.T))


@cache
def xor_stream() -> np.ndarray:
    bits = np.random.default_rng(1).integers(2, size=(1000, 2))
    return np.c_[bits, bits[:, 0] ^ bits[:, 1]].reshape(-1, 1).astype(float)


@cache
def letter_stream() -> np.ndarray:
    sounds = {"b": "101001", "d": "101101", "g": "101011", "a": "010011", "i": "010101", "u": "010111"}
    letters = "".join(np.random.default_rng(1).choice(["ba", "dii", "guuu"], 1000))
    return np.array([[float(bit) for bit in sounds[letter]] for letter in letters])


@cache
def word_stream() -> np.ndarray:
    """Words are numbers: ten animate nouns, eight inanimate ones, and eleven verbs."""
    classes = {
        "HUM": range(4), "AGRESS": range(7, 10), "ANIM": range(10), "FRAG": range(13, 15), "FOOD": range(15, 18),
        "INANIM": range(10, 18), "intran": range(18, 21), "tran": range(21, 24), "agpat": range(24, 26),
        "percept": range(21, 28, 6), "destroy": range(25, 27), "eat": range(28, 29),
    }  # fmt: skip
    templates = (
        "HUM eat FOOD,HUM percept INANIM,HUM destroy FRAG,HUM intran,HUM tran HUM,HUM agpat INANIM,HUM agpat,"
        "ANIM eat FOOD,ANIM tran ANIM,ANIM agpat INANIM,ANIM agpat,INANIM agpat,"
        "AGRESS destroy FRAG,AGRESS eat HUM,AGRESS eat ANIM,AGRESS eat FOOD"
    )
    rng = np.random.default_rng(1)
    places = " ".join(rng.choice(templates.split(","), 3000)).split()
    return np.eye(29)[[rng.choice(classes[place]) for place in places]]


def xor_numpy(job: Job) -> float:
    return elman(job, xor_stream(), 8, 0.5, 0.5, 0.5, 50)


def letters_numpy(job: Job) -> float:
    return elman(job, letter_stream(), 20, 0.5, 0.5, 0.2, 40)


def words_numpy(job: Job) -> float:
    return elman(job, word_stream(), 50, 0.1, 1, 0.1, 5)
