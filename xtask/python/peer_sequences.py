"""FASTA records as one array of residue codes, for the peers that count residues."""

import gzip
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

ALPHABET = "ACDEFGHIKLMNPQRSTVWY"
CODES = bytes(ALPHABET.index(chr(byte)) if chr(byte) in ALPHABET else 20 for byte in range(256))


class Batch(NamedTuple):
    codes: NDArray[np.uint8]
    owners: NDArray[np.int64]
    lengths: NDArray[np.int64]


def read(path: str) -> tuple[list[str], list[bytes]]:
    text = gzip.decompress(Path(path).read_bytes()) if path.endswith(".gz") else Path(path).read_bytes()
    records = [record.partition(b"\n") for record in text[1:].split(b"\n>")]
    ids = [header.split(maxsplit=1)[0].decode() for header, _, _ in records]
    return ids, [lines.replace(b"\n", b"").rstrip(b"*") for _, _, lines in records]


def encode(sequences: list[bytes]) -> Batch:
    lengths = np.fromiter(map(len, sequences), np.int64, len(sequences))
    codes = np.frombuffer(b"".join(sequences).translate(CODES), np.uint8)
    return Batch(codes, np.repeat(np.arange(len(sequences)), lengths), lengths)


def shares(counts: NDArray[np.int64]) -> NDArray[np.float64]:
    return counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)


def composition(batch: Batch) -> NDArray[np.float64]:
    counts = np.bincount(batch.owners * 21 + batch.codes, minlength=21 * len(batch.lengths))
    return shares(counts.reshape(-1, 21)[:, :20])
