"""`hubs predict` with the model `quick`, read from its own file: MODEL RESIDUES.json FASTA OUTPUT."""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import safetensors.numpy
from numpy.typing import NDArray

from peer_sequences import composition, encode, read

BATCH = 1024
ENVELOPE_BYTES = 28


class Component:
    """One set's kernel, with its centring and its weight folded into the coefficients."""

    def __init__(self, arrays: dict[str, NDArray[Any]], block: int) -> None:
        prefix = f"kernel.blocks.{block}."
        own = {name.removeprefix(prefix): array for name, array in arrays.items() if name.startswith(prefix)}
        self.logarithms = list(zip(own["log_columns"], own["log_floors"], strict=True))
        self.lows, self.highs = own["lows"], own["highs"]
        self.means, self.factors = own["means"], own["scales"]
        self.points = np.ascontiguousarray(-2 * own["points"].T)
        self.norms = (own["points"] ** 2).sum(axis=1) + 0.01
        weighted = own["factors"][:, None] * arrays["kernel.coefficients"]
        self.coefficients = weighted - np.outer(own["centre"], weighted.sum(axis=0))
        self.offset = own["offsets"] @ weighted

    def scores(self, values: NDArray[Any]) -> NDArray[np.float32]:
        values = values.clip(self.lows, self.highs)
        for column, smallest in self.logarithms:
            values[:, column] = np.log(np.maximum(values[:, column], smallest))
        queries = ((values - self.means) * self.factors).astype(np.float32)
        kernel = queries @ self.points
        kernel += self.norms
        kernel += (queries * queries).sum(axis=1, keepdims=True)
        np.exp(np.negative(np.sqrt(kernel, out=kernel), out=kernel), out=kernel)
        return kernel @ self.coefficients - self.offset


def main(model: str, residues: str, fasta: str, output: str) -> None:
    arrays = safetensors.numpy.load(Path(model).read_bytes()[ENVELOPE_BYTES:])
    header = json.loads(arrays["header"].tobytes())
    components = {
        stored["name"]: Component(arrays, block)
        for block, stored in enumerate(header["sets"])
        if header["choices"][f"kernel.blocks.{block}.kind"] != "unused"
    }
    by_residue = {name: np.array(values) for name, values in json.loads(Path(residues).read_text()).items()}
    weights = arrays["kernel.logistic.weights"]

    ids, sequences = read(fasta)
    scores = []
    for start in range(0, len(ids), BATCH):
        batch = encode(sequences[start : start + BATCH])
        shares = composition(batch)
        sets = {name: shares @ values for name, values in by_residue.items()} | {
            "length": batch.lengths[:, None] * 1.0
        }
        scores.append(
            np.sum([component.scores(sets[name]) for name, component in components.items()], axis=0)
        )
    # Every protein has every set, so of the context only the square of the degree's score is left.
    stacked, context = np.vstack(scores), arrays["kernel.logistic.context"]
    logits = stacked @ weights[:-1] + weights[-1] + stacked[:, -1:] ** 2 * context[-1]
    p_hub = 1 / (1 + np.exp(logits[:, 0] - logits[:, 1]))
    pl.DataFrame({"id": ids, "p_hub": p_hub, "p_non_hub": 1 - p_hub}).write_csv(output, separator="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
