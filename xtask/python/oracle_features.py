"""Reference values for the encoders, from protlearn, mahotas, pssmpro and transformers."""

import itertools
import re

import mahotas.features.texture
import numpy as np
import pssmpro.features
import torch
import transformers
from protlearn.features import aac, aaindex1, cksaap
from scipy.stats import entropy
from sklearn.metrics import mutual_info_score

from oracle_files import ROOT, folder, store

ALPHABET = "ACDEFGHIKLMNPQRSTVWY"
BLAST_ORDER = "ARNDCQEGHILKMFPSTWYV"
ESM_TOKENS = ["<cls>", "<pad>", "<eos>", "<unk>", *"LAGVSERTIDPKQNFYMHWCXBUZO.-", "<null_1>", "<mask>"]
SOURCE = ROOT / "crates/hubs-features/src/sequence"
Columns = dict[str, float]


def pairs(sequence: str, gap: int) -> Columns:
    counts, names = cksaap([sequence], k=gap)
    shares = counts[0] / (len(sequence) - 1 - gap)
    return {name[0] + name[-1]: share for name, share in zip(names, shares, strict=True) if share}


def haralick(sequence: str) -> Columns:
    counts = np.zeros((20, 20), np.int32)
    for first, second in zip(sequence, sequence[2:], strict=False):
        counts[ALPHABET.index(first), ALPHABET.index(second)] += 1
    values = mahotas.features.texture.haralick_features([counts], use_x_minus_y_variance=True)[0]
    places = {
        "energy": 0,
        "inertia": 1,
        "correlation": 2,
        "inverse_difference_moment": 4,
        "sum_average": 5,
        "sum_variance": 6,
        "sum_entropy": 7,
        "entropy": 8,
        "difference_variance": 9,
        "difference_entropy": 10,
    }
    # mahotas has no difference average, and its information measure assumes a symmetric matrix.
    distance = np.abs(np.subtract.outer(range(20), range(20)))
    largest_entropy = max(entropy(counts.sum(axis=0)), entropy(counts.sum(axis=1)))
    return {name: values[place] for name, place in places.items()} | {
        "difference_average": np.average(distance, weights=counts),
        "information_correlation": -mutual_info_score(None, None, contingency=counts) / largest_entropy,
    }


def scales(sequence: str) -> Columns:
    means, names = aaindex1([sequence, *ALPHABET])
    unit = (means[0] - means[1:].min(axis=0)) / np.ptp(means[1:], axis=0)
    used = re.findall(r'scale\("(\w+)"', (SOURCE / "scales.rs").read_text())
    return {name: unit[list(names).index(name)] for name in used}


def groups(sequence: str) -> Columns:
    defined = re.findall(r'\("(\w+)", "([A-Z]+)"\)', (SOURCE / "groups.rs").read_text())
    return {name: len(re.findall(f"[{members}]", sequence)) / len(sequence) for name, members in defined}


def sequence_sets(sequence: str) -> dict[str, Columns]:
    shares, letters = aac([sequence])
    sets = {"composition": dict(zip(letters, shares[0], strict=True)), "dipeptide": pairs(sequence, 0)}
    sets |= {f"gap{gap}": pairs(sequence, gap) for gap in range(1, 5)}
    sets |= {"haralick": haralick(sequence), "groups": groups(sequence), "scales": scales(sequence)}
    return sets | {"length": {"residues": len(sequence)}}


def pssm_sets(sequence: str) -> dict[str, Columns]:
    """Also writes the matrix of made-up scores that the values belong to."""
    scores = np.random.default_rng(2).integers(-11, 10, (len(sequence), 20))
    lines = [
        "",
        "Last position-specific scoring matrix computed",
        " " * 9 + "".join(f"{c:>4}" for c in BLAST_ORDER),
    ]
    for position, (letter, row) in enumerate(zip(sequence, scores, strict=True), start=1):
        lines.append(f"{position:5} {letter}  " + "".join(f"{score:4}" for score in row))
    (folder("hubs-features") / "random.pssm").write_text("\n".join(lines) + "\n")

    # pssmpro sums whole numbers only.
    logistic = (1e12 / (1 + np.exp(-scores))).astype(int)
    matrix = np.array([[letter, *row] for letter, row in zip(sequence, logistic, strict=True)], dtype=object)
    names = ["".join(pair) for pair in itertools.product(BLAST_ORDER, repeat=2)]
    return {
        "pssm20": dict(zip(BLAST_ORDER, pssmpro.features.aac_pssm(matrix) / 1e12, strict=True)),
        "pssm400": dict(zip(names, pssmpro.features.pssm_composition(matrix) / 1e12, strict=True)),
    }


def embeddings(sequences: list[str]) -> list[dict[str, object]]:
    """Also writes the tiny model with random weights that the values belong to."""
    torch.manual_seed(0)
    config = transformers.EsmConfig(
        vocab_size=33,
        hidden_size=16,
        intermediate_size=24,
        num_attention_heads=2,
        num_hidden_layers=2,
        position_embedding_type="rotary",
        token_dropout=True,
        emb_layer_norm_before=False,
        layer_norm_eps=1e-5,
        pad_token_id=1,
        mask_token_id=32,
    )
    model = transformers.EsmModel(config, add_pooling_layer=False).eval().requires_grad_(False)
    for parameter in model.parameters():
        parameter += 0.3 * torch.randn_like(parameter)
    # Like the published models, this one has its rotary frequencies rounded to half precision.
    for name, buffer in model.named_buffers():
        if name.endswith("inv_freq"):
            buffer.copy_(buffer.half())
    model.save_pretrained(folder("hubs-features") / "tiny-esm")

    def residues(window: str) -> torch.Tensor:
        tokens = [ESM_TOKENS.index(letter) if letter in ESM_TOKENS else 3 for letter in window]
        ids = torch.tensor([[0, *tokens, 2]])
        return model(ids, attention_mask=torch.ones_like(ids)).last_hidden_state[0, 1:-1]

    def mean(sequence: str) -> torch.Tensor:
        count = -(-len(sequence) // 1022)
        ends = [part * len(sequence) // count for part in range(count + 1)]
        return torch.cat([residues(sequence[a:b]) for a, b in itertools.pairwise(ends)]).mean(dim=0)

    return [{"sequence": sequence, "mean": mean(sequence)} for sequence in sequences]


def main() -> None:
    random = np.random.default_rng(1)
    medium, long = ("".join(random.choice(list(ALPHABET), length)) for length in (150, 1101))
    sequences = ["MAEKSLAMDG", "AAAKKKAAWCYY" + medium]
    values = {
        "sequences": [{"sequence": sequence, "sets": sequence_sets(sequence)} for sequence in sequences],
        "pssm": pssm_sets(medium[:30]),
        "esm": embeddings(["M", "MAXBUZOJK*G", medium, long]),
    }
    store("hubs-features", "features", values)


if __name__ == "__main__":
    main()
