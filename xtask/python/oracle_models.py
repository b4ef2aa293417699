"""Reference values for the reducers, classifiers and metrics, from scikit-learn and SciPy."""

import numpy as np
import scipy.linalg
import scipy.optimize
from numpy.typing import NDArray
from scipy.spatial.distance import cdist
from scipy.special import softmax
from scipy.stats import multivariate_normal, pearsonr
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.covariance import ledoit_wolf, shrunk_covariance
from sklearn.decomposition import PCA, FastICA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LogisticRegression
from sklearn.mixture import GaussianMixture
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KernelDensity, KNeighborsClassifier, NearestNeighbors
from sklearn.preprocessing import KernelCenterer, StandardScaler, scale

from oracle_files import store

Matrix = NDArray[np.float64]
Labels = NDArray[np.int64]
VARIANCE_FLOOR = 1e-6


def sample(rows: int, columns: int, seed: int, gap: float = 1.0) -> tuple[Matrix, Labels]:
    """Three classes of unequal size, in correlated columns."""
    random = np.random.default_rng(seed)
    labels = np.arange(rows) % 7 % 3
    mixing = np.eye(columns) + 0.3 * random.normal(size=(columns, columns))
    centres = gap * random.normal(size=(3, columns))
    return (random.normal(size=(rows, columns)) @ mixing + centres[labels]).round(3), labels


def fisher(x: Matrix, labels: Labels, shrinkage: float | None) -> Matrix:
    z = scale(x)
    centres = np.array([z[labels == label].mean(axis=0) for label in range(3)])[labels]
    residuals = z - centres
    if shrinkage is None:
        within = ledoit_wolf(residuals, assume_centered=True)[0]
    else:
        within = shrunk_covariance(residuals.T @ residuals / len(z), shrinkage)
    return z @ scipy.linalg.eigh(centres.T @ centres / len(z), within)[1][:, :-3:-1]


def hsic(x: Matrix, labels: Labels) -> Matrix:
    centred = x - x.mean(axis=0)
    dependence = centred.T @ (labels[:, None] == labels) @ centred
    return centred @ np.linalg.eigh(dependence)[1][:, :-3:-1]


def reducers() -> None:
    cases = []
    for rows, columns in [(42, 6), (14, 25)]:
        x, labels = sample(rows, columns, seed=rows)
        cases.append(
            {
                "x": x,
                "labels": labels,
                "pca": PCA(2).fit_transform(x),
                "fisher": fisher(x, labels, None),
                "fisher_fixed": fisher(x, labels, 0.25),
                "hsic": hsic(x, labels),
            }
        )
    random = np.random.default_rng(1)
    sources = np.c_[random.laplace(size=150), random.uniform(-1, 1, 150)]
    mixed = (sources @ random.normal(size=(2, 3))).round(3)
    unmixed = FastICA(2, whiten="unit-variance", tol=1e-12, max_iter=2000, random_state=0)
    singular = (random.integers(1, 9, (6, 4)) @ random.integers(1, 9, (4, 6))).astype(float)
    contributions = np.abs(np.linalg.pinv(singular, rcond=1e-10) @ np.ones(6))
    ica = {"x": mixed, "sources": unmixed.fit_transform(mixed)}
    selection = {"x": singular, "contributions": contributions}
    store("hubs-reduce", "reducers", {"cases": cases, "ica": ica, "selection": selection})


def bayes(log_densities: list[Matrix], labels: Labels) -> Matrix:
    return softmax(np.array(log_densities).T + np.log(np.bincount(labels)), axis=1)


def classifier_case(columns: int) -> dict[str, object]:
    rows, all_labels = sample(96, columns, seed=columns, gap=0.6)
    x, labels, queries = rows[:84], all_labels[:84], rows[84:]
    scaler = StandardScaler().fit(x)
    z, new = scaler.transform(x), scaler.transform(queries)
    classes = [z[labels == label] for label in range(3)]
    floor = VARIANCE_FLOOR * np.eye(columns)
    gaussians = [multivariate_normal(c.mean(axis=0), np.cov(c.T, bias=True) + floor) for c in classes]
    radii = [NearestNeighbors(n_neighbors=4).fit(c).kneighbors(new)[0][:, -1] for c in classes]
    windows = [KernelDensity(bandwidth="scott").fit(c) for c in classes]
    search = GridSearchCV(
        KNeighborsClassifier(),
        {"n_neighbors": [1, 3, 5, 7, 11, 15, 21, 31, 45]},
        scoring="balanced_accuracy",
        cv=PredefinedSplit(np.arange(84) // 21),
    )
    balls = [np.log(4 / len(c)) - columns * np.log(r) for c, r in zip(classes, radii, strict=True)]
    return {
        "x": x,
        "labels": labels,
        "queries": queries,
        "gaussian": bayes([gaussian.logpdf(new) for gaussian in gaussians], labels),
        "parzen": bayes([window.score_samples(new) for window in windows], labels),
        "knn-density": bayes(balls, labels),
        "knn": KNeighborsClassifier(5).fit(z, labels).predict_proba(new),
        "knn-tuned": search.fit(z, labels).predict_proba(new),
        "lda": LinearDiscriminantAnalysis(solver="lsqr").fit(z, labels).predict_proba(new),
        "naive-bayes": GaussianNB(var_smoothing=VARIANCE_FLOOR).fit(z, labels).predict_proba(new),
    }


def mixture_case() -> dict[str, object]:
    """Two well-parted modes in one class and one in the other, so that EM has a single optimum."""
    random = np.random.default_rng(5)
    centres = np.repeat([[-4.0, 0.0], [4.0, 1.0], [0.0, 0.0]], 25, axis=0)
    x, labels = (centres + random.normal(size=(75, 2))).round(3), np.repeat([0, 0, 1], 25)
    queries = np.c_[np.linspace(-3, 3, 7), np.zeros(7)]
    scaler = StandardScaler().fit(x)
    mixtures = [
        GaussianMixture(count, tol=1e-10, random_state=0).fit(scaler.transform(x[labels == label]))
        for label, count in enumerate([2, 1])
    ]
    expected = bayes([mixture.score_samples(scaler.transform(queries)) for mixture in mixtures], labels)
    return {"x": x, "labels": labels, "queries": queries, "mixture": expected}


def kernel_case() -> dict[str, object]:
    """The whole kernel method the slow way: a general optimiser, and a refit for each left-out row."""
    rows, all_labels = sample(70, 3, seed=11, gap=0.7)
    random = np.random.default_rng(12)
    has = random.random((70, 9)) < 0.2 + 0.3 * (np.arange(9) % 3 == all_labels[:, None])
    has[:, 0] |= ~has.any(axis=1)
    labels, count = all_labels[:60], 60

    z = StandardScaler().fit(rows[:count]).transform(rows)
    radial = np.exp(-np.sqrt(cdist(z, z[:count], "sqeuclidean") / (4 * 3) + 0.01))
    information = np.log((count + 1) / (has[:count].sum(axis=0) + 1))
    jaccard = np.mean([1 - cdist(has, has[:count], "jaccard", w=information**p) for p in (0, 1, 3)], axis=0)
    centred = [KernelCenterer().fit(k[:count]).transform(k) for k in (radial, jaccard)]
    kernels = [k / np.diag(k).mean() for k in centred]
    targets = np.eye(3)[labels] - np.eye(3)[labels].mean(axis=0)
    targets /= targets.std()

    def surprise(logs: Matrix) -> float:
        first, second, noise = np.exp(logs)
        covariance = first * kernels[0][:count] + second * kernels[1][:count] + noise * np.eye(count) + 10
        return -float(multivariate_normal(cov=covariance).logpdf(targets.T).sum())

    first, second, noise = np.exp(scipy.optimize.minimize(surprise, np.full(3, -1.0)).x)
    kernel = first * kernels[0] + second * kernels[1]

    def scores(train: Labels, test: Labels, seen: Matrix) -> Matrix:
        ridge = KernelRidge(alpha=noise, kernel="precomputed")
        return ridge.fit(kernel[np.ix_(train, train)], targets[train]).predict(seen[np.ix_(test, train)])

    def with_context(values: Matrix, unknown: float) -> Matrix:
        return np.c_[values, np.full(len(values), unknown), unknown / (1.02 - unknown) * values]

    train = np.arange(count)
    # The lesson with gaps is drawn at random in Rust. This is its expectation: each subset of the two blocks.
    shares, inputs, counts = np.array([first, second]) / (first + second), [], []
    for kept, weight in [((1, 1), 1 + 0.2 / 3), ((1, 0), 0.2 / 6), ((0, 1), 0.2 / 6), ((0, 0), 0.2 / 3)]:
        partial = kept[0] * first * kernels[0] + kept[1] * second * kernels[1]
        left_out = np.vstack([scores(np.delete(train, row), train[[row]], partial) for row in train])
        inputs.append(with_context(left_out, 1 - shares @ kept))
        counts.append(np.full(count, weight))
    logistic = LogisticRegression(tol=1e-10).fit(np.vstack(inputs), np.tile(labels, 4), np.hstack(counts))
    return {
        "x": rows,
        "terms": [np.flatnonzero(row) for row in has],
        "labels": labels,
        "weights": shares,
        "kernel": logistic.predict_proba(with_context(scores(train, np.arange(count, 70), kernel), 0)),
    }


def classifiers() -> None:
    cases = [classifier_case(3), classifier_case(12)]
    store(
        "hubs-classify", "classifiers", {"cases": cases, "mixture": mixture_case(), "kernel": kernel_case()}
    )


def measures() -> None:
    random = np.random.default_rng(3)
    truth = random.choice(4, 80, p=[0.4, 0.3, 0.1, 0.2])
    calls = np.where(random.random(80) < 0.5, truth, random.integers(0, 4, 80))
    (tn, fp), (fn, tp) = metrics.multilabel_confusion_matrix(truth, calls).transpose(1, 2, 0)
    outcomes = random.random(80) < 0.4
    # Many ties, some of them at exactly zero, and none on the edge of a calibration bin.
    scores = np.maximum(0, (random.random(80) * 0.8 + 0.3 * outcomes - 0.2).round(1) + 0.03).round(2)
    observed, stated = calibration_curve(outcomes, scores, n_bins=10)
    sizes = np.bincount((scores * 10).astype(int))
    values = {
        "truth": truth,
        "calls": calls,
        "counts": metrics.confusion_matrix(truth, calls),
        "accuracy": metrics.accuracy_score(truth, calls),
        "balanced_accuracy": metrics.balanced_accuracy_score(truth, calls),
        "matthews": metrics.matthews_corrcoef(truth, calls),
        "pearson": pearsonr(truth + 1, calls + 1).statistic,
        "per_class": np.c_[tp / (tp + fn), tn / (tn + fp), tp / (tp + fp), tn / (tn + fn)],
        "scores": scores,
        "outcomes": outcomes,
        "roc": np.transpose(metrics.roc_curve(outcomes, scores, drop_intermediate=False)[:2]),
        "roc_area": metrics.roc_auc_score(outcomes, scores),
        "average_precision": metrics.average_precision_score(outcomes, scores),
        "calibration_error": np.average(np.abs(observed - stated), weights=sizes[sizes > 0]),
    }
    store("hubs-eval", "metrics", values)


if __name__ == "__main__":
    reducers()
    classifiers()
    measures()
