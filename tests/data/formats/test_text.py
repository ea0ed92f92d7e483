import bz2
import gzip
import hashlib
import lzma
import subprocess
import sys

import pytest

from lmreport.blocks import Local

CLEAN = "y,x,g\n1234.5,1,ácido\n-2.25,2,b\n3,1500,b\n"
EXPECTED = {"y": [1234.5, -2.25, 3], "x": [1, 2, 1500], "g": ["ácido", "b", "b"]}
SAVED = {
    "clean": CLEAN,
    "crlf and bom": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "double spaced": CLEAN.replace("\n", "\r\r\n"),
    "no final newline": CLEAN[:-1],
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "cp1252": CLEAN.encode("cp1252"),
    "decomposed accents": CLEAN.replace("á", "a\u0301"),
    "gzip": gzip.compress(CLEAN.encode()),
    "bzip2": bz2.compress(CLEAN.encode()),
    "fast bzip2": bz2.compress(CLEAN.encode(), 1),
    "xz": lzma.compress(CLEAN.encode()),
    "brazilian": "y;x;g\n1.234,5;1;ácido\n-2,25;2;b\n3;1.500;b\n",
    "semicolons and points": CLEAN.replace(",", ";"),
    "pipes": CLEAN.replace(",", "|"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "quoted thousands": 'y,x,g\n" 1,234.5 ",1,ácido\n-2.25,2,b\n3,"1,500",b\n',
    "spaced thousands": "y;x;g\n1\xa0234,5;1;ácido\n−2,25;2;b\n3;1 500;b\n",
    "accounts": 'y,x,g\n"$1,234.50",1,ácido\n($2.25),2,b\n$3.00,1500,b\n',
    "lined up": "\n   y     x  g\n 1234.5 1\tácido \n -2.25  2  b\n\n 3   1500  b\n",
    "r row names": '"y" "x" "g"\n"1" 1234.5 1 "ácido"\n"2" -2.25 2 "b"\n"5" 3 1500 "b"\n',
    "pandas index": ",y,x,g\n0,1234.5,1,ácido\n1,-2.25,2,b\n2,3,1500,b\n",
    "saved index": "Unnamed: 0,y,x,g\n0,1234.5,1,ácido\n1,-2.25,2,b\n2,3,1500,b\n",
    "numpy header": "# " + CLEAN.replace(",", " "),
    "trailing delimiters": CLEAN.replace("\n", ",\n").replace("g,", "g"),
    "trailing delimiter in header": CLEAN.replace("g\n", "g,\n"),
    "spaces": 'Y , X,G \n1234.5 , 1, "ácido"\n -2.25,2 , b \n3,1500,b\n',
    "title": "Trial of y\nMade by:,Ana\n\n" + CLEAN,
    "two-row header": "measures,,g\ny,x,\n" + CLEAN[6:],
    "units": CLEAN.replace("g\n", "g\nkg,mm,\n"),
    "two rows of labels": CLEAN.replace("g\n", "g\n1. How much?,How many?,Which?\n(kg),(mm),\n"),
    "survey export": CLEAN.replace("g\n", "g\nMass,Size,Kind\n" + ",".join(['"{""ImportId"":""QID1""}"'] * 3) + "\n"),
    "scattered notes": CLEAN + ",,checked by Ana\n\n,see map 2,\nNote:,two were lost,\n,,,,draft\n",
    "comments": "# made today\n" + CLEAN.replace("b\n3", "b\n# resown\n3"),
    "empty rows": CLEAN.replace("b\n3", "b\n\n,,\n  \n3") + ",,\n",
    "notes": CLEAN + "\nSource: notebooks, 2021\n\nYield in kg,,\n",
    "note right below": CLEAN + "* two plots were lost\n",
    "total": CLEAN + "1235.25,1503,Total\n",
    "mean": CLEAN + "1235.25,1503,Total\n411.75,501,Média\n",
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(folder, way):
    assert folder.open(SAVED[way], "y x g").names == ("y", "x", "g")
    assert folder.read(SAVED[way], "y x g") == EXPECTED


@pytest.mark.parametrize("way", SAVED)
def test_one_name_is_enough_to_find_the_header(folder, way):
    assert [name.lower() for name in folder.open(SAVED[way], "y").names] == ["y", "x", "g"]


def test_misspelt_names_still_give_the_header(folder):
    assert folder.open("A title\n\n" + SAVED["brazilian"], "yy xx").names == ("y", "x", "g")


def test_the_record_says_how_the_file_was_read(folder):
    content = ("Title\n\n" + SAVED["brazilian"] + "\nA note\n").encode("cp1252")
    (file,) = folder.load(content).files
    assert (file.path, file.sha256, file.rows) == ("data.csv", hashlib.sha256(content).hexdigest(), 3)
    assert (file.encoding, file.delimiter, file.decimal) == ("cp1252", ";", ",")
    assert (file.skipped_above, file.skipped_below) == (2, 1)


def test_keys_settle_the_layout(folder):
    content = 'junk " here\n1:2,5\n3:4\n'.encode("utf-16-le")
    keys = {"skip": 1, "names": ["y", "x"], "delimiter": ":", "decimal": ",", "encoding": "utf-16-le"}
    assert folder.read(content, **keys) == {"y": [1, 3], "x": [2.5, 4]}


def test_a_single_column_of_decimal_commas_is_not_split(folder):
    assert folder.read("y\n1,5\n2,25\n3,5\n", "y") == {"y": [1.5, 2.25, 3.5]}


def test_a_level_that_looks_like_a_total_stays(folder):
    assert folder.read("y,g\n1,Total\n2,b\n3,Total\n", "y g")["y"] == [1, 2, 3]
    assert folder.read("y,g\n1,Baixa\n2,Alta\n7,Média\n", "y g")["y"] == [1, 2, 7]


def test_an_unlabelled_row_of_sums_is_left_out(folder):
    assert folder.read("y,x\n1,2\n2,4\n3,1\n4,1\n5,3\n15,11\n")["y"] == [1, 2, 3, 4, 5]


def test_a_row_is_kept_when_only_its_used_cells_are_empty(folder):
    assert folder.read("y,x,z\n1,2,a\n,,b\n,,\n3,4,c\n") == {"y": [1, None, 3], "x": [2, None, 4]}


def test_problems_in_unused_columns_cost_nothing(folder):
    assert folder.read("y,x,z,z\n1,2,Inf,a\n3,4,4O,A\n") == {"y": [1, 3], "x": [2, 4]}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "is empty"),
        ("y,x\n", "no row"),
        ("1,2\n3,4\n", "`data.names`"),
        ("y,x\n1,2\n3,4,5\n6,7\n", "data.csv:3"),
        ("y,x\n1,2\n3,4\n5\n", "data.csv:4"),
        ("y,x\n7,5,2\n3,4,5\n", "a row has 3"),
        ('y,x,z\n1,2,"a\n3,4,b\n5,6,c\n', "data.csv:2:5"),
        ('y,x,z\n1,2,"a\n3,4,b\n5,6,"c\n7,8,d\n', "does not close"),
        ('y,x,z\n1,2,a\n3,4,"\n5,6,b\n7,8,"\n', "data.csv:3:5"),
        ('z,y,x\na,1,2\n",3,4\n",5,6\n', "ditto mark"),
        ('y,x,z\n1,2,"big\n3,4,b\n5,6,12"\n', "swallow"),
        ("y,x,g\n1,2,São\n".encode() + "3,4,São\n".encode("cp1252"), "has a line in UTF-8"),
        ("y,x,g\n1,2,a\n3,4,b\nlost,lost,a\n", "`lost`"),
        ("y,x,g\nlost,dead,a\n1,2,a\n3,4,b\n", "`lost`"),
        ("g,y,x\n#1,1,2\n#2,3\n#3,4,5\n#4,5,7\n", "a row has 2"),
        ("y,x,x\n1,2,3\n", "columns 2 and 3"),
        (b"PK\x03\x04abc", "zip"),
        ("y,x\n1,2\n".encode("utf-16-le"), "encoding"),
        (gzip.compress(CLEAN.encode())[:-9], "cannot read"),
    ],
)
def test_an_unusable_file_is_refused_with_its_cause(folder, content, words):
    assert words in str(folder.refusal(content))


def test_keys_of_other_formats_are_refused(folder):
    assert folder.refusal(CLEAN, sheet="One").mistakes[0].key == ("data", "sheet")


def long_table(note):
    return "y,x,note\n" + "".join(f"{i}.5,{i},{note(i)}\n" for i in range(300))


@pytest.mark.parametrize("save", [str.encode, lambda s: s.encode("utf-16"), lambda s: gzip.compress(s.encode())])
@pytest.mark.parametrize(
    "notes",
    [["a"], ['"two\nlines, ""é"""', "b"], ['5" pipe', *"abcdefg"], ['5" pipe', '"a,\nb,"', '""', "c", '"a\n\nb"']],
)
def test_blocks_hold_every_row_once(folder, small_blocks, save, notes):
    data = folder.load(save(long_table(lambda i: notes[i % len(notes)]) + "\nThe end\n"), runner=Local(3))
    table = folder.table(data.rows)
    assert max(data.rows.each(len)) <= 7
    assert table["x"].values.tolist() == list(range(300))
    assert table.row.tolist() == list(range(1, 301))


def test_a_row_is_placed_on_its_line_past_blank_and_broken_ones(folder, small_blocks):
    content = "Title\n" + long_table(lambda i: '"a\nb"' if i == 3 else "c\n" if i == 200 else "c")
    place = folder.load(content.replace("\n", "\r\n")).place(251, "x")
    assert (place.file, place.line, place.text) == ("data.csv", 255, "250.5,250,c")
    assert place.column == 7


def test_an_accent_far_down_settles_the_encoding(folder, small_blocks):
    content = long_table(lambda i: "ação" if i == 280 else "a").encode("cp1252")
    assert folder.read(content, "note")["note"][280] == "ação"


@pytest.mark.parametrize("encodings", [("utf-8", "cp1252"), ("cp1252", "utf-8")])
@pytest.mark.parametrize("keys", [{}, {"encoding": "cp1252"}])
def test_a_second_encoding_far_down_stops_the_run(folder, small_blocks, encodings, keys):
    content = long_table(lambda i: "ação").encode(encodings[0]) + "1,2,ação\n".encode(encodings[1])
    assert "encoding" in str(folder.refusal(content, **keys))


def test_rows_after_a_blank_line_stay_whatever_their_first_cell(folder):
    content = "time,g,y\n08:00,a,1\n09:00,b,5\n\nLate: wet,a,2\n10:00,a,7\n\n11:00,b,\n\n12:00,,\n"
    assert folder.read(content, "y")["y"] == [1, 5, 2, 7, None, None]


def test_a_small_file_imports_neither_pandas_nor_statistics(folder):
    folder.write("y,x,g,d\n1.5,,a,2026-01-31\n2,3,b,2026-02-01\n")
    script = """if True:
        import sys
        from lmreport.blocks import Local
        from lmreport.data import csv_bytes, open_data
        from lmreport.spec import load_spec
        assert "pyarrow" not in sys.modules
        spec, source, _ = load_spec({"data": "data.csv", "models": {"m": "y ~ x"}})
        data = open_data(spec.data, source, ["y"], Local())
        csv_bytes(next(iter(data.load(data.names, 1).rows)).columns, True)
        assert not {"pandas", "scipy.stats", "scipy.linalg", "pyarrow.compute"} & set(sys.modules)
    """
    subprocess.run([sys.executable, "-c", script], check=True)
