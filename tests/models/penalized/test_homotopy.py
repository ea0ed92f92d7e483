"""The path of straight lines, against the conditions that define a solution."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from lmreport.models.penalized.homotopy import Homotopy
from lmreport.models.penalized.path import ElasticNet
from tests.models.penalized.test_path import penalized


@given(
    seed=st.integers(0, 10**6),
    rows=st.sampled_from([12, 40]),
    width=st.sampled_from([2, 11, 40, 90]),
    kind=st.sampled_from(["normal", "binary", "copied"]),
    keep=st.sampled_from([[], ["x1"]]),
    intercept=st.sampled_from(["1", "0"]),
)
@settings(deadline=None, max_examples=30)
@np.errstate(all="ignore")
def test_every_fold_is_optimal_at_every_penalty(seed, rows, width, kind, keep, intercept):
    random = np.random.default_rng(seed)
    x = random.normal(size=(width, rows)) + random.normal(size=rows)
    if kind == "binary":
        x[2:] = x[2:] > 1
    if kind == "copied" and width > 2:
        x[-1] = x[0]
    data = {f"x{i}": column for i, column in enumerate(x)}
    formula = "y ~ " + " + ".join([intercept, *data])
    data |= {"y": x[0] - x[1] + random.normal(size=rows), "w": random.integers(1, 4, rows)}
    columns = penalized(data, formula=formula, weights="w", keep=keep, penalty=1).columns()
    weights = columns.weight * (np.arange(rows) % 4 != np.arange(-1, 4)[:, None])
    net = ElasticNet(columns, 1, weights[None])
    paths = net.paths(net.penalties)

    for weight, l1, beta in zip(weights, net.l1, paths.beta[0]):
        pull = ((columns.y - beta @ columns.values) * weight / weight.sum()) @ columns.values.T
        bound = paths.penalties[0, :, None] * l1
        assert np.where(beta != 0, np.abs(pull - bound * np.sign(beta)), np.abs(pull) - bound).max() < 1e-7
    if kind == "normal":
        homotopy = Homotopy(net.loss, net.l1, net.start, min(columns.values.shape))
        beta, losses, solved = homotopy.follow(np.repeat(net.penalties, 5, axis=0), 1e-9 * net.score_size)
        squares = ((columns.y - beta @ columns.values) ** 2 * weights).sum(axis=2) / weights.sum(axis=1)
        assert solved.all() and np.allclose(2 * losses, squares, 1e-6, 1e-9)
