from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lmreport.blocks import Local, Moments, Rows, quantiles, sample
from lmreport.blocks.store import Store
from tests.support import table_of


@given(st.integers(0, 99), st.integers(1, 3000), st.integers(1, 12), st.booleans())
def test_streamed_quantiles_and_moments_equal_those_of_the_whole(seed, n, blocks, ties):
    values = np.random.default_rng(seed).normal(1e9, 3, n).round(0 if ties else 6)
    rows, probabilities = Rows.of(np.array_split(values, blocks)), [0, 0.1, 1 / 3, 0.5, 0.99, 1]
    np.testing.assert_allclose(quantiles(rows, probabilities), np.quantile(values, probabilities), rtol=1e-15)
    moments = rows.reduce(Moments.of)
    assert (moments.n, moments.low, moments.high) == (n, values.min(), values.max())
    assert moments.squares == pytest.approx(n * (values - 1e9).var(), rel=1e-5)


def test_a_sample_depends_on_the_seed_and_not_on_the_blocks():
    table = table_of({"x": np.arange(5000.0)})

    def drawn(size, seed):
        return sample(
            Rows.of(table.take(slice(i, i + size)) for i in range(0, 5000, size)), 5000, 200, seed
        ).row.tolist()

    assert drawn(5000, 1) == drawn(37, 1) != drawn(37, 2)
    assert len(drawn(37, 1)) == 200


@pytest.mark.parametrize(("spill", "loads"), [(True, 4), (False, 7)])
def test_blocks_past_the_memory_budget_spill_or_are_made_again(spill, loads):
    made = []

    def make(i):
        made.append(i)
        return table_of({"x": np.full(1000, i), "g": ["a", "b"] * 500})

    runner = Local()
    runner._store = Store(budget=30_000)
    rows = Rows.loading([partial(make, i) for i in range(4)], runner).cache(spill)
    for _ in range(2):
        assert [(table["x"].values.sum(), table["g"].text()[1]) for table in rows] == [
            (1000 * i, "b") for i in range(4)
        ]
    assert len(made) == loads


def test_threads_keep_the_order_of_the_blocks():
    assert list(Rows.of(range(100), Local(4)).each(str)) == list(map(str, range(100)))
