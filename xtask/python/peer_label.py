"""`hubs label` for a STRING file and one expression table: NETWORK EXPRESSION OUTPUT."""

import sys

import igraph
import numpy as np
import polars as pl


def main(network: str, expression: str, output: str) -> None:
    # STRING lists each pair in both directions.
    links = pl.read_csv(network, separator=" ", columns=["protein1", "protein2", "experiments"])
    links = links.filter(pl.col("experiments") >= 700)
    table = pl.read_csv(expression, separator="\t", infer_schema=False)
    values = table.drop(table.columns[0]).cast(pl.Float64).to_numpy()
    values = np.vstack([values, np.full(values.shape[1], np.nan)])

    nodes = links["protein1"].unique().sort()
    rows = {gene: row for row, gene in enumerate(table[table.columns[0]])}
    profiles = values[[rows.get(node.partition(".")[2], -1) for node in nodes]]
    known, x = (~np.isnan(profiles)).astype(float), np.nan_to_num(profiles)
    a, b = (links[end].cast(pl.Enum(nodes)).to_physical().to_numpy() for end in ("protein1", "protein2"))
    sums, squares = x @ known.T, (x * x) @ known.T
    n, products = (known @ known.T)[a, b], (x @ x.T)[a, b]
    with np.errstate(all="ignore"):
        spreads = (squares[a, b] - sums[a, b] ** 2 / n) * (squares[b, a] - sums[b, a] ** 2 / n)
        correlations = (products - sums[a, b] * sums[b, a] / n) / np.sqrt(spreads)
        usable = n >= 10
        partners = np.bincount(a[usable], minlength=len(nodes))
        avpcc = np.where(
            partners >= 3, np.bincount(a[usable], correlations[usable], len(nodes)) / partners, np.nan
        )
    degree = np.bincount(a)
    # Two runs of Leiden never agree, so the modules are found but not compared.
    igraph.Graph(len(nodes), np.c_[a, b][a < b]).community_leiden("modularity", n_iterations=4)
    role = np.select(
        [degree < 3, degree <= 8, avpcc >= 0.5, avpcc < 0.5],
        ["non-hub", "intermediate", "party", "date"],
        "hub",
    )
    labels = pl.DataFrame({"id": nodes, "degree": degree, "avpcc": avpcc, "role": role})
    labels.fill_nan(None).write_csv(output, separator="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
