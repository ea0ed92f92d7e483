import pytest


@pytest.mark.parametrize("path", ["parts", "parts/*.csv", "**/?.csv"])
def test_several_files_are_one_table_joined_by_name(folder, path):
    folder.write("X;y\n4,5;3\n", "parts/b.csv")
    folder.write("y,x\n1,2.5\n", "parts/a.csv")
    folder.write("y,x\n", "parts/c.csv")
    folder.write("y,x\n5,6\n", "parts/d.csv")
    for hidden in (".~lock.a.csv", "~$a.csv", "notes.md"):
        folder.write("\0", f"parts/{hidden}")
    data = folder.load(path=path)
    assert folder.cells(data.rows) == {"y": [1, 3, 5], "x": [2.5, 4.5, 6]}
    assert [(file.path[6:], file.rows) for file in data.files] == [
        ("a.csv", 1),
        ("b.csv", 1),
        ("c.csv", 0),
        ("d.csv", 1),
    ]
    assert (data.place(3).file, data.place(3).line) == ("parts/d.csv", 2)


def test_a_file_that_lacks_a_column_is_named(folder):
    folder.write("y,x\n1,2\n", "a.csv")
    folder.write("y,z\n1,2\n", "b.csv")
    assert "`b.csv` has no column `x`" in str(folder.refusal(path="*.csv"))


def test_one_file_settles_the_order_of_day_and_month_for_another(folder):
    folder.write("y,x\n1,03/04/2026\n", "a.csv")
    folder.write("y,x\n1,13/04/2026\n", "b.csv")
    assert folder.read(path="*.csv")["x"] == ["2026-04-03", "2026-04-13"]


def test_brackets_in_a_file_name_are_not_a_pattern(folder):
    folder.write("y,x\n8,9\n", "data1.csv")
    assert folder.read("y,x\n1,2\n", path="data[1].csv")["y"] == [1]


def test_a_missing_file_gets_a_suggestion(folder):
    folder.write("y,x\n", "plots.csv")
    error = folder.refusal(path="plot.csv")
    assert "did you mean `plots.csv`" in str(error)
    assert error.mistakes[0].key == ("data", "path")


def test_the_data_comes_from_exactly_one_place(folder):
    assert "names no data" in str(folder.refusal())
    assert "either" in str(folder.refusal("y,x\n1,2\n", simulate=3))
    assert "does not apply" in str(folder.refusal(simulate=3, skip=1))
