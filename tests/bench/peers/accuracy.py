"""Scores scikit-learn's classifiers, with their default settings, on the rows that accuracy.mjs sends. Prints JSON."""

import json
import sys
import time

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression

given = json.load(sys.stdin)
table = pd.DataFrame(given["rows"]).replace("", np.nan)
y = pd.factorize(table.pop(given["target"]))[0]
for name in table:
    numbers = pd.to_numeric(table[name], errors="coerce")
    if numbers.count() == table[name].count():
        table[name] = (numbers - numbers.mean()) / (numbers.std() or 1)
X = pd.get_dummies(table, dummy_na=True).astype(float).fillna(0).to_numpy()


def evaluate(make):
    probabilities = np.zeros((len(y), y.max() + 1))
    seconds = 0
    for fold in range(given["folds"]):
        is_test = np.arange(len(y)) % given["folds"] == fold
        start = time.process_time()
        model = make().fit(X[~is_test], y[~is_test])
        seconds += time.process_time() - start
        probabilities[np.ix_(is_test, model.classes_)] = model.predict_proba(X[is_test])
    of_truth = np.maximum(probabilities[np.arange(len(y)), y], np.finfo(float).eps)
    return {
        "accuracy": np.mean(probabilities.argmax(axis=1) == y),
        "logLoss": -np.mean(np.log(of_truth)),
        "time": 1000 * seconds / given["folds"],
    }


peers = {
    "Logistic regression": lambda: LogisticRegression(max_iter=1000),
    "Random forest": lambda: RandomForestClassifier(random_state=0),
}
print(json.dumps({title: evaluate(make) for title, make in peers.items()}))
