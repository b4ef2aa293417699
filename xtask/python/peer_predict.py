"""`hubs predict` with the model `general`, which comes as JSON: MODEL FASTA OUTPUT."""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from peer_sequences import composition, encode, read

BATCH = 1024


def array(stored: dict[str, Any], dtype: type = np.float32) -> NDArray[Any]:
    return np.array(stored["data"], dtype).reshape(stored["dim"])


class Component:
    """One set's kernel, with its centring and its weight folded into the coefficients."""

    def __init__(self, stored: dict[str, Any], coefficients: NDArray[np.float32]) -> None:
        support = stored["support"]["Numbers"]
        self.logarithms = support["scaling"]["logarithms"]
        self.means, self.factors = (array(support["scaling"][name], float) for name in ("means", "factors"))
        self.points, self.norms = -2 * array(support["points"]), np.array(support["norms"], np.float32) + 0.01
        weighted = array(stored["factors"])[:, None] * coefficients
        self.coefficients = weighted - np.outer(array(stored["centre"]), weighted.sum(axis=0))
        self.offset = array(stored["offsets"]) @ weighted

    def scores(self, values: NDArray[Any]) -> NDArray[np.float32]:
        for column, smallest in self.logarithms:
            values[:, column] = np.log(np.maximum(values[:, column], smallest))
        queries = ((values - self.means) * self.factors).astype(np.float32)
        kernel = queries @ self.points
        kernel += self.norms
        kernel += (queries * queries).sum(axis=1, keepdims=True)
        np.exp(np.negative(np.sqrt(kernel, out=kernel), out=kernel), out=kernel)
        return kernel @ self.coefficients - self.offset


def main(model_path: str, fasta: str, output: str) -> None:
    stored = json.loads(Path(model_path).read_text())
    kernel = stored["model"]["fitted"]["predictor"]["Kernel"]
    names = [schema["name"] for schema in stored["model"]["sets"]]
    components = {
        name: Component(component, array(kernel["coefficients"]))
        for name, component in zip(names, kernel["components"], strict=True)
        if component
    }
    by_residue = {name: np.array(values) for name, values in stored["by_residue"].items()}
    weights = array(kernel["calibration"]["weights"], float)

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
    logits = np.vstack(scores) @ weights[:-1] + weights[-1]
    p_hub = 1 / (1 + np.exp(logits[:, 0] - logits[:, 1]))
    pl.DataFrame({"id": ids, "p_hub": p_hub, "p_non_hub": 1 - p_hub}).write_csv(output, separator="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
