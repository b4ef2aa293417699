"""Cuts a FASTA file into consecutive shards, and joins their tables again."""

import gzip
import shutil
from collections.abc import Iterator
from pathlib import Path


def lines(fasta: str) -> Iterator[str]:
    with (gzip.open if fasta.endswith(".gz") else open)(
        fasta, "rt", encoding="utf-8-sig", errors="replace"
    ) as file:
        yield from file


def split(fasta: str, folder: str, count: int) -> None:
    """Writes at most `count` shards of about equal size, none of them empty."""
    size = sum(map(len, lines(fasta))) / count
    Path(folder).mkdir(parents=True)
    ids: set[str] = set()
    shard: list[str] = []
    written = done = 0

    def write() -> None:
        (Path(folder) / f"{written:05}.fasta").write_text("".join(shard), encoding="utf-8")

    for number, line in enumerate(lines(fasta), start=1):
        if line.lstrip().startswith(">"):
            # hubs sees one shard at a time, so only here can a repeated id be noticed.
            name = "".join(line.lstrip()[1:].split()[:1])
            if name in ids:
                raise ValueError(f"{fasta}, line {number}: record `{name}` has the id of an earlier record")
            if ids and done >= (written + 1) * size:
                write()
                shard, written = [], written + 1
            ids.add(name)
        shard.append(line)
        done += len(line)
    write()


def names(folder: str) -> list[str]:
    return sorted(path.stem for path in Path(folder).glob("*.fasta"))


def merge(tables: list[str], output: str) -> None:
    with Path(output).open("wb") as merged:
        for place, table in enumerate(tables):
            with Path(table).open("rb") as rows:
                if place > 0:
                    rows.readline()
                shutil.copyfileobj(rows, merged)
