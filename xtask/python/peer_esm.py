"""The set `esm` by PyTorch: MODEL_FOLDER FASTA OUTPUT. Prints the seconds of the forward passes alone."""

import itertools
import sys
import time

import numpy as np
import polars as pl
import torch
import transformers

from peer_sequences import read

TOKENS = {letter: token for token, letter in enumerate(b"LAGVSERTIDPKQNFYMHWCXBUZO", start=4)}


def main(folder: str, fasta: str, output: str) -> None:
    model = transformers.EsmModel.from_pretrained(folder, add_pooling_layer=False).eval()
    ids, sequences = read(fasta)

    # On a CPU, one unpadded window at a time is as fast as batches are.
    def window_sum(window: bytes) -> torch.Tensor:
        tokens = torch.tensor([[0, *(TOKENS.get(letter, 3) for letter in window), 2]])
        return model(tokens, attention_mask=torch.ones_like(tokens)).last_hidden_state[0, 1:-1].sum(dim=0)

    def mean(sequence: bytes) -> torch.Tensor:
        count = -(-len(sequence) // 1022)
        ends = [part * len(sequence) // count for part in range(count + 1)]
        return torch.stack([window_sum(sequence[a:b]) for a, b in itertools.pairwise(ends)]).sum(dim=0) / len(
            sequence
        )

    start = time.perf_counter()
    with torch.inference_mode():
        values = np.array([mean(sequence).numpy() for sequence in sequences])
    print(time.perf_counter() - start)
    table = pl.from_numpy(values, schema=[f"esm_{column}" for column in range(values.shape[1])])
    table.insert_column(0, pl.Series("id", ids)).write_csv(output, separator="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
