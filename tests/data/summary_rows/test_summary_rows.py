import random
import statistics
from itertools import pairwise

import numpy as np
import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lmreport.data import left_out_findings, review, sizes
from lmreport.errors import DataError
from lmreport.messages import finding_message
from tests.data.test_new_rows import typed_and_written

STATISTICS = {"sum": sum, "mean": statistics.fmean, "sd": statistics.stdev}


def table(count=24, seed=0, label="p{}".format):
    draw = random.Random(seed)
    return [[label(i), round(draw.uniform(1, 20), 1), round(draw.gauss(7, 2), 2)] for i in range(count)]


def summary(rows, statistic, label="", digits=2):
    return [label, *(round(STATISTICS[statistic](column), digits) for column in list(zip(*rows))[1:])]


def text(lines, header="g,x,y"):
    return header + "\n" + "".join(",".join(map(str, line)) + "\n" for line in lines)


def read(folder, lines, header="g,x,y", **keys):
    """The values of `y`, and each line that was left out with its reason."""
    data = folder.load(text(lines, header), "y", **keys)
    return folder.cells(data.rows)["y"], {entry.line: entry.reason for entry in data.files[0].left_out}


def ys(rows):
    return [row[-1] for row in rows]


@pytest.fixture(params=["small", "large"])
def length(request, monkeypatch):
    """A number of rows. The large table is screened block by block, as a file of many megabytes is."""
    if request.param == "small":
        return 24
    monkeypatch.setattr(sizes, "BLOCK_BYTES", 12000)
    monkeypatch.setattr(sizes, "EDGE_BYTES", 1000)
    monkeypatch.setattr(sizes, "SMALL_BYTES", 2000)
    return 1500


@pytest.mark.parametrize("statistic", STATISTICS)
@pytest.mark.parametrize("label", ["Total", "Mean", "", "Yhteensä"])
@pytest.mark.parametrize("top", [False, True])
def test_a_summary_is_left_out_under_any_label_or_none(folder, length, statistic, label, top):
    rows = table(length)
    line = [summary(rows, statistic, label)]
    assert read(folder, line + rows if top else rows + line) == (ys(rows), {2 if top else length + 2: statistic})


@pytest.mark.parametrize("statistic", ["sum", "mean"])
@pytest.mark.parametrize("label", ["{} Total", "Subtotal", "", "{}"])
@pytest.mark.parametrize("top", [False, True])
def test_subtotals_are_left_out_with_the_grand_total(folder, length, statistic, label, top):
    groups = [table(length // 3, seed, lambda _, name=name: name) for seed, name in enumerate("ABC")]
    rows, lines = [row for group in groups for row in group], []
    for group in groups:
        line = [summary(group, statistic, label.format(group[0][0]), 3)]
        lines += line + group if top else group + line
    values, left_out = read(folder, [*lines, summary(rows, statistic, "Grand Total")])
    assert (values, len(left_out)) == (ys(rows), 4)


@pytest.mark.parametrize("statistics", [["sum"], ["mean"], ["mean", "sd"], ["sum", "mean", "sd"]])
def test_summaries_are_found_in_a_table_of_numbers_alone(folder, length, statistics):
    rows = table(length)
    lines = [row[1:] for row in rows + [summary(rows, statistic, digits=3) for statistic in statistics]]
    assert read(folder, lines, "x,y")[0] == ys(rows)


@pytest.mark.parametrize("statistic", ["sum", "mean"])
def test_unmarked_subtotals_prove_each_other(folder, statistic):
    groups = [table(count, count) for count in (5, 8, 6, 7)]
    lines = [row[1:] for group in groups for row in [*group, summary(group, statistic)]]
    assert read(folder, lines, "x,y")[0] == [y for group in groups for y in ys(group)]


def test_a_summary_stays_one_when_rows_are_added_under_it(folder, length):
    rows = table(length)
    half = length // 2
    for line in (summary(rows[:half], "sum"), summary(rows[:half], "mean", "Mean"), summary(rows, "sum", "World")):
        assert read(folder, [*rows[:half], line, *rows[half:]])[0] == ys(rows)


@pytest.mark.parametrize("label", ["", "Keskiarvo"])
@pytest.mark.parametrize("of_all", [False, True])
def test_a_lone_mean_among_the_rows_is_left_out(folder, length, label, of_all):
    rows, half = table(length), length // 2
    line = summary(rows if of_all else rows[:half], "mean", label, 5)
    assert read(folder, [*rows[:half], line, *rows[half:]]) == (ys(rows), {half + 2: "mean"})


@pytest.mark.parametrize(("statistic", "label", "top"), [("sum", "{} Total", False), ("mean", "", True)])
def test_frequent_subtotals_are_judged_a_block_at_a_time(folder, monkeypatch, statistic, label, top):
    monkeypatch.setattr(sizes, "BLOCK_BYTES", 30000)
    monkeypatch.setattr(sizes, "EDGE_BYTES", 1000)
    monkeypatch.setattr(sizes, "SMALL_BYTES", 2000)
    lengths, judge = [], review.judge
    monkeypatch.setattr(review, "judge", lambda c, *a, **k: lengths.append(len(c[0].numbers)) or judge(c, *a, **k))
    rows, lines = [], []
    for seed in range(200):
        group = table(30, seed, lambda _, seed=seed: f"s{seed}")
        line = [summary(group, statistic, label.format(group[0][0]), 3)]
        rows, lines = rows + group, lines + (line + group if top else group + line)
    values, left_out = read(folder, [*lines, summary(rows, statistic, "Grand Total")])
    assert (values, list(left_out)) == (ys(rows), [*range(2 if top else 32, len(lines) + 2, 31), len(lines) + 2])
    assert max(lengths) < len(rows) / 2
    stale = 31 * 90 + (0 if top else 30)
    lines[stale][1:] = [50, 50]
    assert [mistake.place.line for mistake in folder.refusal(text(lines)).mistakes] == [stale + 2]


def test_chance_matches_in_a_few_of_many_groups_are_no_pattern(folder):
    groups = [table(12, seed, lambda _, seed=seed: f"s{seed}") for seed in range(40)]
    for group in groups[5::8]:
        group[5] = summary(group[:5], "mean", group[0][0])
        group[5][1] = round(group[5][1], 1)
    lines = [row for group in groups for row in [*group, summary(group, "sum", f"{group[0][0]} Total")]]
    assert read(folder, lines)[0] == [y for group in groups for y in ys(group)]


@pytest.mark.parametrize(
    ("header", "lines"),
    [
        ("y", [[1.4], [0.6], [11.3], [0.9], [2.5], [1.1], [17.8]]),
        ("g,y", [["Ana", 2], ["Bo", 25], ["Cy", 9], ["Total", 12]]),
        ("g,y", [["a", 7.5], ["b", 2.5], ["c", 9.3], ["d", 4.3], ["Mean", 5.9], ["e", 8.1], ["f", 3.3]]),
    ],
)
def test_weak_evidence_leaves_no_row_out(folder, header, lines):
    assert "looks like a summary" in str(folder.refusal(text(lines, header), "y"))


@pytest.mark.parametrize("statistics", [["mean"], ["mean", "sd"], ["sum"]])
def test_a_line_for_each_group_under_the_table_is_left_out(folder, statistics):
    rows = table(label=lambda i: "abc"[i // 8])
    below = [summary(rows[i : i + 8], statistic, rows[i][0], 3) for statistic in statistics for i in (0, 8, 16)]
    assert read(folder, [*rows, [], *below])[0] == ys(rows)


@pytest.mark.parametrize(("statistic", "label"), [("sum", "{} Total"), ("mean", "Mean"), ("mean", "")])
def test_groups_of_one_or_two_rows_lose_their_summaries(folder, statistic, label):
    groups = [table(count, i, lambda _, i=i: "ABCDEF"[i]) for i, count in enumerate((2, 2, 1, 2, 3, 2))]
    lines = [row for group in groups for row in [*group, summary(group, statistic, label.format(group[0][0]), 3)]]
    assert read(folder, lines)[0] == [y for group in groups for y in ys(group)]


def test_a_line_of_its_own_under_the_final_summary_stops_the_run(folder):
    rows = table(label=lambda i: "ab"[i % 2])
    lines = [*rows, summary(rows, "mean", "Mean"), ["F test", 3.1, 4.2]]
    assert folder.refusal(text(lines)).mistakes[0].place.line == 27


def test_a_sum_among_several_rates_stops_the_run(folder):
    rows = [[name, 1000003 * (i + 2) + i**5, i + 0.5, 9.5 - i, i % 3 + 0.2] for i, name in enumerate("ABCDEFGH")]
    whole = ["Brasil", sum(row[1] for row in rows), 4.3, 5.1, 1.4]
    assert folder.refusal(text([whole, *rows], "g,x,a,b,y")).mistakes[0].place.line == 2


@pytest.mark.parametrize("seed", range(60))
def test_small_counts_and_their_proportions_never_pass_for_sums(folder, seed):
    """7/11 has ten digits, yet it is often the sum of two other rows, as their counts are."""
    draw = np.random.default_rng(seed)
    trials, sites = draw.integers(3, 15, 30), draw.integers(0, 15, 30)
    hits, events = draw.binomial(trials, 0.4), draw.integers(0, 2, 30)
    rows = [
        [f"s{site}", n, k, k / n, event, round(draw.normal(), 3)]
        for site, n, k, event in zip(sites, trials, hits, events)
    ]
    assert folder.load(text(rows, "site,trials,hits,share,event,y"), "y").rows_read == 30


@pytest.mark.parametrize("counts", [(10, 2, 5), (12, 3, 4)])
def test_a_logged_count_that_is_the_sum_of_the_next_two_is_a_row(folder, counts):
    draw = np.random.default_rng(1)
    labels, values = ["c", "a", "a", *np.repeat(["b", "d", "e"], 20)], np.log([*counts, *draw.integers(1, 7, 60)])
    rows = [[label, value, round(draw.normal(), 2)] for label, value in zip(labels, values.tolist())]
    assert folder.load(text(rows), "y").rows_read == 63


def test_means_of_mixed_groups_are_left_out(folder):
    rows = table(label=lambda i: "ab"[i % 2])
    means = [summary(rows[i::2], "mean", f"Mean of {name}") for i, name in enumerate("ab")]
    assert read(folder, [*rows, [], ["Summary", "", ""], *means]) == (ys(rows), {27: "note", 28: "mean", 29: "mean"})


def test_a_total_may_mix_statistics_and_add_up_unrounded_numbers(folder):
    rows = table()
    line = ["Total", summary(rows, "mean")[1], round(summary(rows, "sum")[2] + 0.02, 2)]
    assert read(folder, [*rows, line])[0] == ys(rows)


def test_a_long_sheet_loses_its_sums(folder):
    rows, book = table(2500), openpyxl.Workbook()
    for row in (["A title"], ["g", "x", "y"], *rows, summary(rows, "sum", None), [], [None, "checked by Ana"]):
        book.active.append(row)
    book.save("data.xlsx")
    data = folder.load(path="data.xlsx")
    assert folder.cells(data.rows)["y"] == ys(rows)
    assert [(e.line, e.reason, e.inferred) for e in data.files[0].left_out] == [
        (1, "title", False),
        (2503, "sum", True),
        (2505, "note", False),
    ]


@pytest.mark.parametrize(
    "line",
    [
        ["Total", 500.5, 3],
        ["Mean", 11.11, 6.66],
        ["Median", 10.1, 7.3],
        ["SE", 1.1, 0.4],
        ["LSD (0.05)", 1.1, 0.4],
        ["Source: a census", 2021, ""],
    ],
)
def test_a_line_that_only_looks_like_a_summary_stops_the_run(folder, length, line):
    error = folder.refusal(text([*table(length), line]))
    assert error.mistakes[0].place.line == length + 2
    assert "all_rows" in str(error)
    assert len(read(folder, [*table(length), line], all_rows=True)[0]) == length + 1


SCORES = [12, 19, 15, 11, 18, 14, 20, 9]  # their sum is 118, their mean 14.75, their median 14.5 and their SD 3.99
NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hal"]
UNPROVEN = {
    "a rounded mean without an id": ("g,y", [*zip(NAMES, SCORES), ["", 15]], [10]),
    "a mean above the rows": ("g,y", [["", 15], *zip(NAMES, SCORES)], [2]),
    "a mean with a label of its own": ("g,y", [*zip("abababab", SCORES), ["Keskiarvo", 15]], [10]),
    "a mean after a blank line": ("y", [*zip(SCORES), [], [15]], [11]),
    "a mean with more decimals": ("y", [*zip(SCORES), [14.8]], [10]),
    "a mean under one column": ("x,y", [*zip(SCORES[::-1], SCORES), ["", 15]], [10]),
    "a mean and an SD": ("g,y", [*zip(NAMES, SCORES), ["", 15], ["", 4]], [10, 11]),
    "a mean under a total": ("g,y", [*zip(NAMES, SCORES), ["Total", 118], ["Ivo", 15]], [11]),
    "a median": ("g,y", [*zip(NAMES, SCORES), ["", 14.5]], [10]),
    "a rounded total": ("y", [*zip(SCORES), [120]], [10]),
    "a total that no longer adds up": ("g,y", [*zip(NAMES, SCORES), ["Kaikki", 113]], [10]),
    "coarse subtotals": (
        "g,y",
        [*zip("AAA", [4, 3, 4]), ["Kaikki", 11], *zip("BBB", [3, 4, 2]), ["Kaikki", 9]],
        [5, 9],
    ),
}


@pytest.mark.parametrize("kind", UNPROVEN)
def test_a_summary_too_coarse_to_prove_stops_the_run(folder, kind):
    header, lines, named = UNPROVEN[kind]
    error = folder.refusal(text(lines, header), "y")
    assert [mistake.place.line for mistake in error.mistakes] == named
    assert "looks like a summary" in str(error)


def test_a_total_without_a_mark_that_no_longer_adds_up_stops_the_run(folder, length):
    rows = [row[1:] for row in table(length)]
    stale = [round(0.97 * sum(column), 1) for column in zip(*rows)]
    assert folder.refusal(text([*rows, stale], "x,y")).mistakes[0].place.line == length + 2


@pytest.mark.parametrize("label", ["Control", "", "p9"])
def test_columns_computed_from_one_another_are_one_piece_of_evidence(folder, label):
    """The last height is the mean of the others by chance, and then so are its conversions."""
    heights = [176, 160, 181, 169, 163, 172, 158, 173, 169]
    labels = [*(f"p{i}" for i in range(1, 9)), label]
    rows = [[own, cm, round(cm / 2.54, 6), round(cm / 30.48, 6)] for own, cm in zip(labels, heights)]
    try:
        assert read(folder, rows, "g,cm,x,y") == (ys(rows), {})
    except DataError as error:
        assert label != "p9" and error.mistakes[0].place.line == 10


@pytest.mark.parametrize("whole", [[21, 17, 26, 14, 30, 12, 20], [3, 4, 9, 16]], ids=["mean", "sum"])
def test_the_digits_of_one_converted_column_prove_nothing(folder, whole):
    lines = [[round(value / 2.54, 8)] for value in whole]
    assert folder.refusal(text(lines, "y"), "y").mistakes[0].place.line == len(whole) + 1


def test_a_control_that_equals_the_mean_by_chance_is_not_left_out(folder):
    rows = [[row[0], row[2]] for row in table(label=lambda i: "ab"[i % 2])]
    assert folder.refusal(text([*rows, summary(rows, "mean", "Control", 3)], "g,y"), "y").mistakes[0].place.line == 26


def test_a_subtotal_that_no_longer_adds_up_stops_the_run(folder):
    groups = [table(8, seed, lambda _, name=name: name) for seed, name in enumerate("ABC")]
    lines = [row for group in groups for row in [*group, summary(group, "sum", f"{group[0][0]} Total")]]
    lines[10][1:] = [50, 50]
    assert folder.refusal(text(lines)).mistakes[0].place.line == 19


def test_rare_totals_that_dwarf_the_rows_stop_the_run(folder):
    rows = table(label=lambda i: "ab"[i % 2])
    lines = [*rows[:12], ["Subtotal", 130, 80], *rows[12:], ["Subtotal", 120, 85]]
    assert [mistake.place.line for mistake in folder.refusal(text(lines)).mistakes] == [14, 27]


def test_a_heading_among_the_rows_is_left_out_and_a_name_without_values_is_not(folder):
    rows = table(5, label=["Ana Li", "Bo Wu", "Cy Ng", "Di Ho", "Ed Yi"].__getitem__)
    lines = [*rows[:2], ["Block 2", "", ""], *rows[2:], ["Flo Ma", "", ""]]
    assert read(folder, lines) == ([*ys(rows), None], {4: "note"})


def test_the_findings_list_every_line_left_out(folder):
    rows = table()
    lines = [*rows, summary(rows, "sum"), summary(rows, "mean", "Mean"), ["Source: a census"], ["* resown"]]
    found = left_out_findings(folder.load(text(lines, "A title\ng,x,y")).files)
    assert [(f.severity, f.values["lines"]) for f in found] == [
        ("warning", ["27"]),
        ("note", ["28"]),
        ("note", ["1", "29–30"]),
    ]
    assert finding_message(found[2], "en").startswith("In `data.csv`, lines 1 and 29–30 hold titles")
    assert "a linha 27 coincide" in finding_message(found[0], "pt")


def test_the_spec_can_claim_a_label(folder):
    rows = table()
    lines = [*rows, ["Total", 500.5, 3]]
    assert len(read(folder, lines, columns={"g": {"levels": [row[0] for row in lines]}})[0]) == 25
    assert read(folder, lines, filter='g != "Total"') == (ys(rows), {})
    assert read(folder, [*rows, summary(rows, "sum", "Total")], filter='g != "Total"')[0] == ys(rows)


def test_comments_are_listed_and_a_row_commented_out_stops_the_run(folder, length):
    rows = table(length, label=int)
    lines = [*rows[:9], ["# resown"], ["# hail", "", ""], *rows[9:]]
    assert read(folder, lines) == (ys(rows), {11: "comment", 12: "comment"})
    for label in (int, "p{}".format):
        rows = table(length, label=label)
        rows[length // 2][0] = f"#{rows[length // 2][0]}"
        assert folder.refusal(text(rows)).mistakes[0].place.line == length // 2 + 2


def test_a_header_that_is_repeated_is_left_out(folder, length):
    rows = table(length)
    assert read(folder, [*rows[:-9], "gxy", *rows[-9:]]) == (ys(rows), {length - 7: "header"})


def test_a_row_keeps_its_place_after_lines_that_are_left_out(folder, length):
    rows = table(length)
    data = folder.load(text([*rows[:9], summary(rows[:9], "sum", "Total"), *rows[9:]]))
    assert [data.place(row).line for row in (9, 10, length)] == [10, 12, length + 2]


def numbers(*columns):
    return list(zip(*columns))


REAL = {
    "small integers": ("y", numbers([1, 2, 3])),
    "a sum of small integers": ("x,y", numbers([1, 2, 3, 6], [2, 1, 1, 4])),
    "doses": ("y", numbers([10, 20, 30, 40, 100])),
    "doubling": ("x,y", numbers(*[[1, *(2**i for i in range(12))]] * 2)),
    "a middle value": ("x,y", numbers([1, 2, 4, 5, 3], [10, 20, 40, 50, 30])),
    "a straight line": ("x,y", numbers([i / 8 for i in range(41)], [3.25 * i for i in range(41)])),
    "constant columns": ("x,y", numbers([2.75] * 9, [1.25] * 9)),
    "zeros": ("x,y", numbers([0, 0, 5, 0, 0, 5, 0], [0, 0, 2, 0, 0, 2, 0])),
    "thirds": ("r,g,y", [[r, f"v{i}", r * i % 7 + i / 3] for r in range(1, 5) for i in range(6)][1:]),
    "a centre point": ("a,b,y", numbers([100, 200] * 4 + [150], [5, 5, 10, 10] * 2 + [7.5], [1] * 4 + [2] * 4 + [1.5])),
    "the centre of a mixture": (
        "a,b,c,y",
        numbers(
            [1, 0, 0, 0.5, 0.5, 0, 0.333],
            [0, 1, 0, 0.5, 0, 0.5, 0.333],
            [0, 0, 1, 0, 0.5, 0.5, 0.333],
            [15.4, 20.7, 4.7, 17.8, 10.9, 13.0, 14.2],
        ),
    ),
    "a scale that ends in Total": ("g,x,y", table(4, label=["Nenhum", "Pouco", "Parcial", "Total"].__getitem__)),
    "a scale with a middle": ("g,y", numbers(["Nula", "Baixa", "Média", "Alta", "Plena"], [1.5, 3.5, 5.5, 7.5, 9.5])),
    "a straight-liner": (
        ",".join("abcdefghijy"),
        [[1 + (i * j + i) % 5 for j in range(11)] for i in range(1, 40)] + [[3] * 11],
    ),
    "a level called Total": ("g,x,y", table(label=lambda i: ["Partial", "None", "Total"][i % 3])),
    "a run of Total": ("g,x,y", table(label=lambda i: ["Partial", "None", "Total"][i // 8])),
    "a level called Média": ("g,x,y", table(label=lambda i: ["Baixa", "Alta", "Média"][i % 3])),
    "a firm called Total": ("g,x,y", table(6, label=["BP", "Eni", "Total", "Shell", "Repsol", "Galp"].__getitem__)),
    "South Dakota": ("g,x,y", table(5, label=["AK", "NY", "OH", "PA", "SD"].__getitem__)),
    "Max": ("g,x,y", table(5, label=["Ana", "Bo", "Cy", "Total nitrogen", "Max"].__getitem__)),
    "ids with a hash": ("g,x,y", table(label="#{}".format)),
    "some ids with a hash": ("g,x,y", table(label=lambda i: f"#{i}" if i % 5 == 0 else f"A{i}")),
    "labels with a colon": ("g,x,y", table(label="Plot {}: north".format)),
    "a row without its id": ("g,x,y", table(label=lambda i: "" if i in (4, 23) else f"p{i}")),
    "a last row near the mean": ("g,y", [*zip(NAMES, SCORES), ["Ivo", 15]]),
    "a last row without its id, far from the mean": ("g,y", [*zip(NAMES, SCORES), ["", 19]]),
    "a last group of one row": ("g,y", [*zip("aaaabbbb", SCORES), ["Control", 10]]),
    "gaps filled with means": ("g,x,y", [*table()[:9], summary(table(), "mean", "p99"), *table()[9:]]),
}


@pytest.mark.parametrize("kind", REAL)
def test_real_rows_stay(folder, kind):
    header, rows = REAL[kind]
    assert read(folder, rows, header) == (ys(rows), {})


@pytest.mark.parametrize("columns", [1, 2, 4])
def test_chance_leaves_out_no_row_of_random_tables(folder, columns):
    generator = np.random.default_rng(columns)
    for _ in range(40):
        values = generator.poisson(generator.choice([0.3, 2, 20, 500]), (generator.integers(3, 40), columns))
        rows = (values / generator.choice([1, 10])).tolist()
        assert read(folder, rows, ",".join("abcy"[-columns:])) == (ys(rows), {})


def test_rows_to_predict_follow_the_same_rule(folder):
    data, rows = folder.load(text(table()), "y x"), table(9, label="0{}:00".format)
    lines = [*rows[:7], [], *rows[7:], summary(rows, "mean", "Mean")]
    typed, own = typed_and_written(data.read_rows(folder.write(text(lines), "new.csv"), ["x"]))
    assert folder.cells(typed)["x"] == [row[1] for row in rows]
    assert folder.cells(own)["g"] == [row[0] for row in rows]


TITLES = ["Maize trial", "Harvest of 2021, all plots", "Made by:,Ana", "# exported today", "Table 3"]
NOTES = ["Source: notebooks, 2021", "* two plots were lost", "Yield in kg,,", ",checked by Ana,", ",,see map 2", "End"]
LABELS = [
    "p{}".format,
    "{:02}:00".format,
    int,
    lambda i: "ab"[i % 2],
    lambda i: "Site " + "ABCDEFG"[i // 6],
    "#{}".format,
]


@st.composite
def dressed(draw):
    rows = table(draw(st.integers(4, 40)), draw(st.integers(0, 10**6)), draw(st.sampled_from(LABELS)))
    kinds = st.lists(st.sampled_from(list(STATISTICS)), max_size=3, unique=True)
    names = st.sampled_from([{}, {"sum": "Total", "mean": "Mean", "sd": "SD"}, dict.fromkeys(STATISTICS, "Kaikki")])
    cuts = [0, *sorted(draw(st.sets(st.sampled_from(range(0, len(rows) - 3, 4)), max_size=3)) - {0}), len(rows)]
    lines, each, name = [], draw(kinds) if len(cuts) > 2 else [], draw(names)
    for start, stop in pairwise(cuts):
        lines += rows[start:stop] + [summary(rows[start:stop], kind, name.get(kind, "")) for kind in each]
    name = draw(names)
    lines += [summary(rows, kind, name.get(kind, ""), draw(st.integers(2, 5))) for kind in draw(kinds)]
    lines += [[note] for note in draw(st.lists(st.sampled_from(NOTES), max_size=4))]
    for _ in range(draw(st.integers(0, 6))):
        lines.insert(draw(st.integers(0, len(lines))), draw(st.sampled_from([[], ["", "", ""]])))
    titles = draw(st.lists(st.sampled_from([*TITLES, ""]), max_size=3))
    return rows, lines, "\n".join([*titles, "g,x,y", *draw(st.sampled_from([[], [",cm,kg"]]))])


@settings(derandomize=True, database=None, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck))
@given(dressed())
def test_a_dressed_table_gives_the_clean_rows_or_an_error(folder, case):
    rows, lines, header = case
    try:
        values, left_out = read(folder, lines, header)
    except DataError as error:
        assert error.mistakes[0].place.line
        return
    assert values == ys(rows)
    written = [line for line in text(lines, header).splitlines() if line.strip(",")]
    assert len(written) == 1 + len(rows) + len(left_out)
