"""Prints the largest difference between the numbers of two tables. Their words must be equal."""

import sys

import polars as pl


def read(path: str) -> pl.DataFrame:
    table = (
        pl.read_parquet(path)
        if path.endswith(".parquet")
        else pl.read_csv(path, separator="\t", infer_schema=False)
    )
    return table.sort("id")


if __name__ == "__main__":
    ours, theirs = read(sys.argv[1]), read(sys.argv[2])
    words = [name for name in theirs.columns if name in ("id", "role")]
    if not ours.select(words).equals(theirs.select(words)):
        sys.exit(f"{sys.argv[1]} and {sys.argv[2]} differ in {words}")
    numbers = pl.col([name for name in theirs.columns if name not in words]).cast(pl.Float64).fill_null(-9)
    print(abs(ours.select(numbers).to_numpy() - theirs.select(numbers).to_numpy()).max())
