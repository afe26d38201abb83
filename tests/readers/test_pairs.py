"""Each kind of layout that a file of word pairs may have, and each refusal."""

import bz2
import gzip
import lzma
import pickle
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from wsdb.errors import WsdbError
from wsdb.readers import formats
from wsdb.readers.pairs import read_pairs

PAIRS = [("owl", "hawk", 7.5), ("cup", "mug", 9.0), ("fog", "spoon", 0.25)]
BODY = "owl,hawk,7.5\ncup,mug,9\nfog,spoon,0.25\n"


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "pairs[1].txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_pairs(path, **options)

    return read


def rows(pair_file, names=("word1", "word2", "gold")):
    return [tuple(row.values()) for row in pair_file.pairs.select(names).to_pylist()]


def each(template):
    return "".join(template.format(a=a, b=b, gold=gold, n=n) + "\n" for n, (a, b, gold) in enumerate(PAIRS, 1))


LAYOUTS = {
    **{f"separator {mark!r}": BODY.replace(",", mark) for mark in [*",;\t |:~", ", ", " \t", "   ", "::"]},
    "CRLF": BODY.replace("\n", "\r\n"),
    "CR": BODY.replace("\n", "\r"),
    "no last line break": BODY.rstrip(),
    "byte-order mark": "\ufeff" + BODY,
    "UTF-16": BODY.encode("utf-16"),
    "gzip": gzip.compress(BODY.encode(), mtime=0),
    "bzip2": bz2.compress(BODY.encode()),
    "xz": lzma.compress(BODY.encode()),
    "header": "WORD 1,WORD 2,Score\n" + BODY,
    "header in another language": "Begriff,Gegenstück,Ähnlichkeit\n" + BODY,
    "header of numbers": "0,1,2\n" + BODY,
    "header in a comment": "# word1,word2,score\n" + BODY,
    "header of phrases over spaces": "Word 1 Word 2 Human (mean)\n" + BODY.replace(",", " "),
    "title that looks like a pair": "Birds,version,2\nword1,word2,score\n" + BODY,
    "padded title": "My ratings,,\n,,\nword1,word2,score\n" + BODY,
    "separator hint": "sep=;\n" + BODY.replace(",", ";"),
    "empty rows": "\n" + BODY.replace("\n", "\n,,\n \n"),
    "long preamble": "# a note\n" * 10_000 + BODY,
    "total": BODY + "Total,,16.75\n",
    "footer": BODY + "\nSource: a survey, 2020\n",
    "trailing separators": BODY.replace("\n", ",\n"),
    "aligned with tabs": "owl\t\thawk\t7.5\ncup\tmug\t\t9\nfog\tspoon\t0.25\n",
    "Markdown": "| word1 | word2 | score |\n|---|---|---:|\n" + each("| {a} | {b} | {gold} |"),
    "decimal commas": BODY.replace(",", ";").replace(".", ","),
    "decimal commas and spaces": BODY.replace(",", " ").replace(".", ","),
    "quoted decimal commas": each('"{a}","{b}","{gold}"').replace(".", ","),
    "rating first": each("{gold},{a},{b}"),
    "rating in the middle": each("{a},{gold},{b}"),
    "words in reverse order": "word2,word1,sim\n" + each("{b},{a},{gold}"),
    "row numbers": each("{n},{a},{b},{gold}"),
    "row labels": each("p{n},{a},{b},{gold}"),
    "row numbers under #": "#,word1,word2,value\n" + each("{n},{a},{b},{gold}"),
    "pandas index": ",word1,word2,value\n" + each("{n},{a},{b},{gold}"),
    "R row names": '"word1" "word2" "value"\n' + each('"{n}" "{a}" "{b}" {gold}'),
    "statistics beside the rating": "w1,w2,sd,typicality,n\n" + each("{a},{b},0.5,{gold},12"),
    "gold beside a score": "w1,w2,score,gold\n" + each("{a},{b},0.5,{gold}"),
    "both words in one column": each("{a},{b};{gold}"),
    "JSON Lines": "// birds\n" + each('{{"word1": "{a}", "word2": "{b}", "score": {gold}}}'),
    "JSON list": "[" + each('{{"x": "{a}", "y": "{b}", "z": {gold}}},').rstrip(",\n") + "]",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(read, layout):
    assert rows(read(LAYOUTS[layout])) == PAIRS


@pytest.mark.parametrize(
    "first",
    [
        ("null", "NA"),
        ("007", "bond"),
        ("'tis", "dogs'"),
        ("word", "similarity"),
        ("source", "target"),
        ("#tag", "label"),
        ("vitamin-a", "plan-a"),
        ("ice cream", "New York"),
        ("кошка", "猫"),
        ("total", "sum"),
        ("end", "null"),
        ('5" nail', "true"),
    ],
)
@pytest.mark.parametrize("separator", ",;\t")
def test_awkward_words_are_words(read, first, separator):
    line = f"{first[0]},{first[1]},1\n"
    assert rows(read((line + BODY + line).replace(",", separator))) == [(*first, 1), *PAIRS, (*first, 1)]


def test_quotes_protect_the_separator(read):
    assert rows(read(BODY + '"Paris, Texas","a ""b""",2\n'))[-1] == ("Paris, Texas", 'a "b"', 2)


def test_windows_text(read):
    assert rows(read((BODY + "café,McDonald’s,2\n").encode("cp1252")))[-1] == ("café", "McDonald’s", 2)


@pytest.mark.parametrize("gap", ["", "NA", "n/a", "NaN", "null", "-"])
def test_unrated_rows_are_kept(read, gap):
    pair_file = read(f"ant,bee,{gap}\n{BODY}")
    assert rows(pair_file) == [("ant", "bee", None), *PAIRS]
    assert pair_file.notices == ["No rating on line 1."]


@pytest.mark.parametrize("header", ["", "word1,word2\n", "cue,target\n", "a,b\n", "My list of pairs\n"])
def test_no_ratings(read, header):
    assert rows(read(header + each("{a},{b}"))) == [(a, b, None) for a, b, _ in PAIRS]


def test_every_skipped_line_is_named(read):
    header = "word1,word2,score\n"
    pair_file = read(f"Title\n# a\n# b\n{header}{BODY}# c\n{header}{BODY}\nThe end\n")
    assert rows(pair_file) == PAIRS * 2
    assert pair_file.notices == [
        "Skipped lines 2-3, 8 (comment).",
        "Skipped line 1 (title).",
        "Skipped line 9 (repeated header).",
        "Skipped line 14 (footer).",
    ]


@pytest.mark.parametrize("last", ["closeness", "gold"])
def test_a_header_that_could_be_a_pair_is_reported(read, last):
    assert read(f"this,that,{last}\n{BODY}").notices == [f"Took line 1 as the header: this, that, {last}."]


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("run,walk,V,5\nred,blue,A,4\n", [("v", "v"), ("a", "a")]),
        ("run,verb,walk,noun,5\nred,adj,blue,adv,4\n", [("v", "n"), ("a", "r")]),
        ("pos,w1,w2,sim\nV,run,walk,5\n,red,blue,4\n", [("v", "v"), (None, None)]),
        ("run-v walk-n 5\nred-j blue-j 4\n", [("v", "n"), ("a", "a")]),
        ("run_VERB,walk_NOUN,5\nred_ADJ,blue_ADJ,4\n", [("v", "n"), ("a", "a")]),
    ],
)
def test_parts_of_speech(read, text, tags):
    pair_file = read(text)
    assert rows(pair_file) == [("run", "walk", 5), ("red", "blue", 4)]
    assert rows(pair_file, ["pos1", "pos2"]) == tags


@pytest.mark.parametrize(
    "text",
    [
        "w1,w2,r1,r2,r3\nowl,hawk,1,2,6\ncup,mug,4,,5\n",
        "w1,w2,1,2,3,Average\nowl,hawk,1,2,6,3\ncup,mug,4,,5,4.5\n",
        "w1,w2,closeness,Rater A,Rater B,Rater C\nowl,hawk,3,1,2,6\ncup,mug,4.5,4,NA,5\n",
        "owl,hawk,3,1,2,6\ncup,mug,4.5,4,,5\n",
        "owl,hawk,1,2,6,3\ncup,mug,4,,5,4.5\n",
    ],
)
def test_raters(read, text):
    pair_file = read(text)
    assert rows(pair_file) == [("owl", "hawk", 3), ("cup", "mug", 4.5)]
    assert pair_file.raters.to_pylist() == [[1, 2, 6], [4, None, 5]]
    assert pair_file.extras.num_columns == 0


def test_extras_have_unique_names(read):
    extras = read("w1,w2,sim,note,note,\nowl,hawk,1,a,,x\ncup,mug,2,,b,y\n").extras
    assert extras.to_pydict() == {"note": ["a", None], "note (column 5)": [None, "b"], "column 6": ["x", "y"]}


def test_columns_settle_the_choice(read):
    text = "one,other,similarity,relatedness\n" + each("{a},{b},1,{gold}")
    with pytest.raises(WsdbError, match=r"3 \(similarity\), 4 \(relatedness\).*--columns"):
        read(text)
    assert rows(read(text, columns=["ONE", "2", "relatedness"])) == PAIRS
    assert read(text, columns=["1", "2"]).pairs["gold"].null_count == 3


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        (["w1"], "two word columns"),
        (["0", "1"], "no column 0"),
        (["1", "2", "4"], "no column 4"),
        (["1", "2", "2"], "cannot be a word and the rating"),
        (["w1", "w2", "scor"], "Did you mean 'score'"),
    ],
)
def test_bad_columns(read, columns, message):
    with pytest.raises(WsdbError, match=message):
        read("w1,w2,score\n" + BODY, columns=columns)


def test_ratings_in_a_second_file(read, tmp_path):
    gold = tmp_path / "gold.txt"
    gold.write_text("score\n7,5\n9\n0,25\n")
    assert rows(read(each("{a},{b}"), gold=gold)) == PAIRS
    for text, message in [("1\n2\n", "2 ratings, but .* 3 pairs"), ("1\nhigh\n3\n", "gold.txt, line 2")]:
        gold.write_text(text)
        with pytest.raises(WsdbError, match=message):
            read(each("{a},{b}"), gold=gold)


def test_workbook(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["About these ratings"])
    sheet = workbook.create_sheet("Data")
    for row in [["Birds"], [], ["Word 1", "Word 2", "Mean"], *PAIRS, ["ant", "bee"]]:
        sheet.append(row)
    workbook.save(tmp_path / "book")
    pair_file = read_pairs(tmp_path / "book")
    assert rows(pair_file) == [*PAIRS, ("ant", "bee", None)]
    assert pair_file.notices[0] == "Read the longest sheet, 'Data', and skipped 'Sheet'."


def test_parquet(tmp_path):
    pairs = [*PAIRS, ("007", "null", 0.1 + 0.2), ("ant", "bee", None)]
    records = [{"id": 7 * n, "a": a, "b": b, "c": gold, "d": [n]} for n, (a, b, gold) in enumerate(pairs)]
    pq.write_table(pa.Table.from_pylist(records), tmp_path / "table")
    assert rows(read_pairs(tmp_path / "table")) == pairs


REFUSALS = {
    "word as rating": (BODY + "ant,bee,high\n" + BODY, "line 4: 'high'"),
    "word as last rating": (BODY + "ant,bee,high\n", "line 4: 'high'"),
    "word as first rating": ("owl,bee,high\n" + BODY, "line 1: 'high'"),
    "error as first rating": ("ant,bee,#DIV/0!\n" + BODY, "line 1: '#DIV/0!'"),
    "mistyped first rating": ("ant,bee,n4.25\n" + BODY, "line 1: 'n4.25'"),
    "hedged first rating": ("ant,bee,about 2.5\n" + BODY, "line 1: 'about 2.5'"),
    "only words as ratings": ("w1,w2,rating\nant,bee,high\n", "line 2: 'high'"),
    "mostly words as ratings": ("owl,hawk,3\ncup,mug,x\nant,bee,y\n", "line 2: 'x'"),
    "infinity": (BODY + "ant,bee,inf\n", "line 4: 'inf'"),
    "overflow": (BODY + "ant,bee,1e999\n", "line 4: '1e999'"),
    "thousands": ('ant,bee,"1,234"\n' + BODY, "line 1: '1,234' could have a decimal comma"),
    "empty word": (BODY + "ant,,3\n", "line 4: a word is missing"),
    "absent word": (BODY + "ant,3\n" + BODY, "line 4: the row ends"),
    "short first row": ("ant,bee\n" + BODY, "line 1: the row ends"),
    "cut in a word": (BODY + "ant,b", "line 4: the file seems cut short"),
    "cut in the first word": (BODY + "an", "line 4: the file seems cut short"),
    "cut before the rating": (BODY + "ant,bee,", "line 4: the file seems cut short"),
    "cut in the rating": (BODY + "ant,bee,3.", "line 4: the file seems cut short"),
    "line break in a cell": ('"ant\nhill",bee,3\n' + BODY, "line 1: a quote opens"),
    "bare decimal comma": (BODY + "ant,bee,3,5\n", "line 4: '5' is a cell more"),
    "bare decimal commas": ("w1,w2,sim\n" + BODY.replace(".", ","), "line 2: '5' is a cell more"),
    "two rows run together": (
        each("{a},{b},N,{gold},x") + "a,b,N,1,xc,d,V,2,x\n",
        "line 4: '2' is a cell more",
    ),
    "surplus numbers": ("w1,w2,sim\n" + BODY + "ant,bee,1,2,3,4\n", "line 5: '2' is a cell more"),
    "phrase among spaces": ("owl hawk\ncup mug\nice cream cone\nant bee\n", "line 3: 'cone' is a cell more"),
    "two unnamed ratings": (each("{a},{b},{gold},0.3"), "any of columns 3, 4"),
    "labels before the words": ("".join(f"syn,a{c},b{c},1\n" for c in "abcdefg"), "words could be in any"),
    "empty": ("", "empty"),
    "blank": ("\n \n", "no rows"),
    "header alone": ("word1,word2,score\n", "no word pairs"),
    "word list": ("owl\nhawk\n", "no two columns of words"),
    "tags in place of a word": ("word1,POS,score\nowl,N,3\n", "no two columns of words"),
    "vectors": ("owl 0.1 0.2\nhawk 0.3 0.4\n", "no two columns of words"),
    "analogies": (": family\nboy girl king queen\nboy girl son daughter\n", "analogies"),
    "binary": (bytes(range(256)), "binary"),
    "pickle": (pickle.dumps(PAIRS), "pickle"),
    "web page": ("<!DOCTYPE html>\n<p>Not found</p>\n", "web page"),
    "LFS pointer": ("version https://git-lfs.github.com/spec/v1\nsize 12\n", "git lfs pull"),
    "cut gzip": (gzip.compress(BODY.encode())[:-9], "cut short"),
    "cut Parquet": (b"PAR1\x15\x04", "not a readable Parquet"),
    "cut JSON": ('{"a": "x", "b": "y"}\n{"a": "x", "b', "line 2: not valid JSON"),
    "JSON of another kind": ('{"a": "x", "b": "y"}\n3\n', "line 2: not a JSON object"),
    "long line": (BODY + "x" * (formats.MAX_LINE_BYTES + 1), "line 4: longer than the limit"),
    "too many columns": ("a,b" + ",1" * 6000, "5,000 columns"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_refusals(read, case):
    content, message = REFUSALS[case]
    with pytest.raises(WsdbError, match=message) as refusal:
        read(content)
    assert "pairs[1].txt" in str(refusal.value)


def test_paths_that_hold_no_table(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.csv", BODY)
    for name, message in [("absent", "no such file"), (".", "folder"), ("a.zip", "unpack it first")]:
        with pytest.raises(WsdbError, match=message):
            read_pairs(tmp_path / name)


def test_size_limit_holds_after_unpacking(read, monkeypatch):
    monkeypatch.setattr(formats, "MAX_BYTES", 1000)
    with pytest.raises(WsdbError, match="more than 1,000 bytes"):
        read(gzip.compress(BODY.encode() * 100))


def test_a_fault_far_past_the_sample_is_found(read):
    with pytest.raises(WsdbError, match="line 30001: 'x'"):
        read(BODY * 10_000 + "ant,bee,x\n" + BODY * 10_000)
