"""`hubs features` for composition and the five pair sets: FASTA OUTPUT."""

import sys

import numpy as np
import polars as pl

from peer_sequences import ALPHABET, composition, encode, read, shares


def main(fasta: str, output: str) -> None:
    ids, sequences = read(fasta)
    batch = encode(sequences)
    values = np.empty((len(ids), 2020), order="F")
    values[:, :20] = composition(batch)
    names = [f"composition_{letter}" for letter in ALPHABET]
    firsts = batch.owners * 441 + batch.codes.astype(np.int16) * 21
    for step, name in enumerate(["dipeptide", "gap1", "gap2", "gap3", "gap4"], start=1):
        seconds = np.where(batch.owners[:-step] == batch.owners[step:], batch.codes[step:], 20)
        counts = np.bincount(firsts[:-step] + seconds, minlength=441 * len(ids)).reshape(-1, 21, 21)
        values[:, len(names) : len(names) + 400] = shares(counts[:, :20, :20].reshape(-1, 400))
        names += [f"{name}_{first}{second}" for first in ALPHABET for second in ALPHABET]
    table = pl.from_numpy(values, schema=names).insert_column(0, pl.Series("id", ids))
    if output.endswith(".parquet"):
        table.write_parquet(output, compression="snappy", statistics=False)
    else:
        table.write_csv(output, separator="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
