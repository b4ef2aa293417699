"""Classifiers on ready features: JOB DATA.json. Prints the fits' seconds, then balanced accuracies."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np
import scipy.linalg
import scipy.sparse
from numpy.typing import NDArray
from scipy.stats import multivariate_normal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score
from sklearn.preprocessing import StandardScaler

Array = NDArray[Any]
# Blocks, the training rows, their labels and the test rows give each model's calls.
Job = Callable[[list[Any], Array, Array, Array], list[Array]]
PAPER_COSTS = np.array([[0, 1, 2, 2], [1, 0, 2, 2], [9, 9, 0, 2], [9, 9, 2, 0]])


def block(stored: dict[str, Any]) -> Any:
    if "Terms" in stored:
        ends = np.cumsum([0, *map(len, stored["Terms"])])
        return scipy.sparse.csr_matrix((np.ones(ends[-1]), np.concatenate(stored["Terms"]).astype(int), ends))
    matrix = stored["Numbers"]["matrix"]
    values = np.array(matrix["data"]).reshape(matrix["dim"])
    known = np.array(stored["Numbers"]["known"])
    return np.where(known[:, None], values, values[known].mean(axis=0))


def ensemble(blocks: list[Any], train: Array, labels: Array, test: Array) -> list[Array]:
    """LightGBM, a random forest, logistic regression, and their mean."""
    terms = [b[:, b[train].getnnz(axis=0) >= 3] for b in blocks if scipy.sparse.issparse(b)]
    numbers = [
        0.3 * StandardScaler().fit(b[train]).transform(b) for b in blocks if not scipy.sparse.issparse(b)
    ]
    x = scipy.sparse.hstack(terms + numbers, format="csr")
    models = [
        lightgbm.LGBMClassifier(
            n_estimators=300,
            learning_rate=0.05,
            colsample_bytree=0.3,
            min_child_samples=5,
            class_weight="balanced",
            verbose=-1,
        ),
        RandomForestClassifier(500, class_weight="balanced", n_jobs=-1, random_state=0),
        LogisticRegression(C=0.1, class_weight="balanced", max_iter=1000),
    ]
    probabilities = [model.fit(x[train], labels).predict_proba(x[test]) for model in models]
    return [p.argmax(axis=1) for p in [*probabilities, np.mean(probabilities, axis=0)]]


def fisher(x: Array, train: Array, labels: Array) -> Array:
    """Written out, because scikit-learn's shrunken discriminant is several times slower."""
    x = x[:, np.ptp(x[train], axis=0) > 0]
    z = (x - x[train].mean(axis=0)) / x[train].std(axis=0)
    centres = np.array([z[train][labels == label].mean(axis=0) for label in range(4)])
    residuals = (z[train] - centres[labels]) / np.sqrt(len(train))
    within, columns = residuals.T @ residuals, z.shape[1]
    norm, variance = (within * within).sum(), np.trace(within) / columns
    error = ((residuals * residuals).sum(axis=1) ** 2).sum() - norm / len(train)
    shrinkage = min(1, error / (norm - columns * variance**2))
    within *= 1 - shrinkage
    within.flat[:: columns + 1] += shrinkage * variance
    return z @ scipy.linalg.cho_solve(scipy.linalg.cho_factor(within, check_finite=False), centres[:3].T)


def paper1(blocks: list[Any], train: Array, labels: Array, test: Array) -> list[Array]:
    dense = [b[:, b[train].getnnz(axis=0) > 0].toarray() if scipy.sparse.issparse(b) else b for b in blocks]
    x = np.hstack([fisher(b, train, labels) for b in dense])
    classes = [x[train][labels == label] for label in range(4)]
    densities = [
        len(c) * multivariate_normal(c.mean(axis=0), np.cov(c.T, bias=True)).pdf(x[test]) for c in classes
    ]
    return [(np.transpose(densities) @ PAPER_COSTS).argmin(axis=1)]


def paper2(blocks: list[Any], train: Array, labels: Array, test: Array) -> list[Array]:
    model = LinearDiscriminantAnalysis(priors=[0.5, 0.5], tol=1e-6).fit(blocks[0][train], labels)
    return [model.predict(blocks[0][test])]


def main(name: str, path: str) -> None:
    jobs: dict[str, Job] = {"ensemble": ensemble, "paper1": paper1, "paper2": paper2}
    data = json.loads(Path(path).read_text())
    blocks, labels, folds = (
        [block(b) for b in data["blocks"]],
        np.array(data["labels"]),
        np.array(data["folds"]),
    )
    splits = [(np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)) for fold in np.unique(folds)]
    start = time.perf_counter()
    calls = np.hstack([jobs[name](blocks, train, labels[train], test) for train, test in splits])
    seconds = time.perf_counter() - start
    truth = np.concatenate([labels[test] for _, test in splits])
    print(seconds, *(balanced_accuracy_score(truth, called) for called in calls))


if __name__ == "__main__":
    main(*sys.argv[1:])
