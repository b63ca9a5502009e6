"""Times scikit-learn, pandas or SciPy on one workload, whose data headline.mjs has left in a folder. Prints JSON."""

import json
import resource
import statistics
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse, stats
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import CategoricalNB, GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline

workload, folder = sys.argv[1], Path(sys.argv[2])


def read(name, dtype):
    return np.fromfile(folder / name, dtype)


def measure(task):
    task()
    samples = []
    while len(samples) < 5 or sum(samples) < 1:
        start = time.perf_counter()
        task()
        samples.append(time.perf_counter() - start)
    return 1000 * statistics.median(samples)


def classifier(make, X):
    y = read("y", np.int32)
    model = make().fit(X, y)
    return {"fit": lambda: make().fit(X, y), "predict": lambda: model.predict_proba(X)}, model.predict_proba(X)


def from_texts(**options):
    texts = (folder / "data").read_text().split("\n")
    return classifier(lambda: make_pipeline(CountVectorizer(**options), MultinomialNB()), texts)


def rows_of(dtype):
    return read("data", dtype).reshape(len(read("y", np.int32)), -1)


def compressed():
    arrays = (read("data", np.float64), read("indices", np.int32), read("indptr", np.int32))
    return sparse.csr_matrix(arrays, shape=(len(arrays[2]) - 1, int((folder / "cols").read_text())))


def from_csv():
    def fit():
        table = pd.read_csv(folder / "data")
        return GaussianNB(var_smoothing=0).fit(table.drop(columns="label"), table["label"])

    return {"fit": fit}, fit().predict_proba(pd.read_csv(folder / "data").drop(columns="label"))


def estimates():
    x = read("data", np.float64)
    tasks = {
        "gaussian": lambda: stats.norm.fit(x),
        "exponential": lambda: stats.expon.fit(x, floc=0),
        "uniform": lambda: stats.uniform.fit(x),
        "lognormal": lambda: stats.lognorm.fit(x, floc=0),
    }
    normal, exponential, uniform, lognormal = (task() for task in tasks.values())
    return tasks, np.array([normal[1] ** 2, 1 / exponential[1], sum(uniform), lognormal[0] ** 2])


tasks, result = {
    "gaussian": lambda: classifier(lambda: GaussianNB(var_smoothing=0), rows_of(np.float64)),
    "categorical": lambda: classifier(CategoricalNB, rows_of(np.int32)),
    "text": from_texts,
    "characters": lambda: from_texts(analyzer="char_wb", ngram_range=(2, 5)),
    "sparse": lambda: classifier(MultinomialNB, compressed()),
    "csv": from_csv,
    "quoted": from_csv,
    "estimate": estimates,
}[workload]()
np.ascontiguousarray(result, dtype=np.float64).tofile(folder / "result")
times = {name: measure(task) for name, task in tasks.items()}
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1024 if sys.platform == "darwin" else 1)
print(json.dumps({"times": times, "peakKilobytes": peak}))
