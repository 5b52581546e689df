"""Writes tests/fixtures/method/statistics.json: synthetic ratings, and what statsmodels and SciPy make of them.

Run from the repository's root, with numpy, scipy and statsmodels installed:

    python tests/oracles/statistics_oracle.py
"""

import json

import numpy as np
import statsmodels.api as sm
from scipy.stats import kendalltau
from statsmodels.stats.inter_rater import fleiss_kappa

KEYS = ["blockMatch", "text", "position", "color", "clip"]
PAGES, RATERS, FOLDS = 40, 5, 5
PAIRS = [(0, 1), (0, 2), (1, 2)]

random = np.random.default_rng(2403)
quality = random.uniform(0.5, 0.9, (PAGES, 3, 1))
scores = np.clip(quality + random.normal(0, 0.12, (PAGES, 3, len(KEYS))), 0, 1).round(2)
spread = scores.reshape(-1, len(KEYS)).std(axis=0, ddof=1)

comparisons = [(page, a, b) for page in range(PAGES) for a, b in PAIRS]
pages = np.array([page for page, _, _ in comparisons])
differences = np.array([scores[page, a] - scores[page, b] for page, a, b in comparisons])
normalised = differences / spread

# Each comparison has a charm that no score sees, and each rater a whim.
appeal = normalised @ [0.7, -0.3, 0.7, 0.3, 0.5] + random.normal(0, 1.8, len(comparisons))
opinions = appeal[:, None] + random.logistic(0, 0.8, (len(comparisons), RATERS))
votes = np.stack([(opinions > 0.6).sum(1), (abs(opinions) <= 0.6).sum(1), (opinions < -0.6).sum(1)], axis=1)
majority = (votes[:, 0] > RATERS / 2).astype(int) - (votes[:, 2] > RATERS / 2)
decided = majority != 0


def logit(rows):
    return sm.Logit((majority[rows] > 0).astype(float), normalised[rows]).fit(disp=0, tol=1e-12)


def sign_accuracy(numbers, outcomes):
    return float(np.mean((1 + np.sign(numbers * outcomes)) / 2))


model = logit(decided)
fold = np.searchsorted(np.unique(pages[decided]), pages) % FOLDS
held_out = np.zeros(len(comparisons))
for each in range(FOLDS):
    held_out[fold == each] = normalised[fold == each] @ logit(decided & (fold != each)).params

against_last = (scores[:, 0] - scores[:, 2]) / spread @ [0.6238, 0, 0.7504, 0.3443, 0.4630]

fixture = {
    "about": "Synthetic scores and ratings, with values from statsmodels and SciPy. See tests/oracles/statistics_oracle.py.",
    "keys": KEYS,
    "scores": scores.tolist(),
    "comparisons": [[*comparison, *tally] for comparison, tally in zip(comparisons, votes.tolist())],
    "expected": {
        "kappa": fleiss_kappa(votes),
        "pages": [[int((majority[at :: len(PAIRS)] == side).sum()) for side in (1, 0, -1)] for at in range(len(PAIRS))],
        "accuracy": [sign_accuracy(column[decided], majority[decided]) for column in differences.T],
        "tau": [kendalltau(column, votes[:, 0] - votes[:, 2]).statistic for column in differences.T],
        "coefficient": model.params.tolist(),
        "standardError": model.bse.tolist(),
        "p": model.pvalues.tolist(),
        "heldOutAccuracy": sign_accuracy(held_out[decided], majority[decided]),
        "wins": int((against_last > 0).sum()),
        "winsWithIntercept": int((against_last + 0.5540 > 0).sum()),
    },
}
with open("tests/fixtures/method/statistics.json", "w") as file:
    json.dump(fixture, file, separators=(",", ":"))
