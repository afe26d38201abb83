import random
from collections import Counter

import pytest

from wsdb.errors import WsdbError
from wsdb.readers.scores import read_scores


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "scores.csv").write_text(text)
        return read_scores(tmp_path / "scores.csv", **options)

    return read


def scores(score_file):
    return {column.name: column.scores.to_pylist() for column in score_file.columns}


def gold(score_file):
    return score_file.pair_file.pairs["gold"].to_pylist()


@pytest.mark.parametrize("name", ["score", "similarity", "gold_vectors", "mean", "300", "x.emb", "rank"])
def test_a_method_is_never_the_rating(read, name):
    score_file = read(f"word1,word2,{name}\nowl,hawk,0\ncup,mug,0.5\n")
    assert scores(score_file) == {name: [0, 0.5]}
    assert gold(score_file) == [None, None]


@pytest.mark.parametrize("name", ["gold", "Human (mean)", "rating", "gold_score", "Human judgement"])
def test_the_rating_is_never_a_method(read, name):
    score_file = read(f"word1,word2,lin,{name}\nowl,hawk,0.25,7\ncup,mug,,9\n")
    assert scores(score_file) == {"lin": [0.25, None]}
    assert gold(score_file) == [7, 9]


@pytest.mark.parametrize("name", ["", "id", "pair_no", "Unnamed: 0", "#"])
def test_row_numbers_are_no_method(read, name):
    assert list(scores(read(f"{name},word1,word2,lin\n4,owl,hawk,0.25\n9,cup,mug,1\n"))) == ["lin"]


def test_columns_name_the_rating(read):
    score_file = read("a,b,score,lin\nowl,hawk,7,0.25\n", columns=["a", "b", "score"])
    assert (gold(score_file), scores(score_file)) == ([7], {"lin": [0.25]})


@pytest.mark.parametrize(
    ("missing", "written", "fill"), [("-1", "-1.0", -1), ("OOV", "OOV", None), ("-inf", "-inf", None)]
)
def test_missing_value(read, missing, written, fill):
    text = f"w1,w2,m\nowl,hawk,{written}\ncup,mug,0\nant,bee,{written}\n"
    (column,) = read(text, missing=missing).columns
    assert (column.scores.to_pylist(), column.fill) == ([None, 0, None], fill)


def test_a_method_that_scored_nothing_is_kept(read):
    assert scores(read("w1,w2,a,b\nowl,hawk,1,\ncup,mug,2,nan\n")) == {"a": [1, 2], "b": [None, None]}


def test_survey_layout(read):
    score_file = read(
        "Word pair;Human judgement;Lin;glove.emb;my.ppv;senses+nasari\n"
        "owl,hawk;7;0;0.0;0.5;0.0\n"
        "ice cream,cone;5;0.5;0.5;0;0.5\n"
    )
    assert score_file.pair_file.pairs["word1"].to_pylist() == ["owl", "ice cream"]
    assert list(scores(score_file).values()) == [[0, 0.5], [None, 0.5], [0.5, None], [0, None]]
    assert [column.fill for column in score_file.columns] == [None, 0, 0, 0.5]
    assert [column.method_class for column in score_file.columns] == ["taxonomy", "text-based", None, None]


def test_published_scores_are_exact(shared):
    paths = list((shared / "oracle/published/raw").glob("*.csv"))
    assert paths
    for path in paths:
        header, *lines = (line.split(";") for line in path.read_text("utf-8").splitlines())
        score_file = read_scores(path)
        assert score_file.pair_file.notices == []
        assert gold(score_file) == [float(line[1]) for line in lines]
        assert list(scores(score_file)) == header[2:]
        for place, column in enumerate(score_file.columns, 2):
            filled = [column.fill if score is None else score for score in column.scores.to_pylist()]
            assert filled == [float(line[place]) for line in lines]


def test_published_classes(shared):
    columns = read_scores(shared / "oracle/published/raw/raw_similarity_values_RG65_dataset.csv").columns
    classes = Counter(column.method_class for column in columns)
    assert classes == {"taxonomy": 21, "text-based": 3, "WordNet-informed vectors": 5, "graph or gloss": 3}


def test_round_trip_keeps_every_bit(read):
    rng = random.Random(0)
    values = [rng.choice([None, rng.gauss(0, 1) * 10.0 ** rng.randint(-300, 300)]) for _ in range(2000)]
    assert scores(read("w1,w2,m\n" + "".join(f"owl,hawk,{value}\n" for value in values))) == {"m": values}


REFUSALS = {
    "no header": ("owl,hawk,0.5\ncup,mug,1\n", "no header names the methods"),
    "no methods": ("w1,w2,gold\nowl,hawk,0.5\n", "no column of scores"),
    "two ratings": ("w1,w2,gold,human,m\nowl,hawk,1,2,3\n", "--columns"),
    "repeated name": ("w1,w2,m,m\nowl,hawk,1,2\n", "a header of its own"),
    "infinity": ("w1,w2,m\nowl,hawk,1\ncup,mug,inf\n", "line 3: 'inf'"),
    "undeclared mark": ("w1,w2,a,b\nowl,hawk,1,OOV\ncup,mug,1,OOV\nant,bee,1,2\n", "line 2: 'OOV'"),
    "short row": ("w1,w2,a,b\nowl,hawk,1\ncup,mug,1,2\n", "line 2: the row ends"),
    "long row": ("w1,w2,a\nowl,hawk,1\ncup,mug,1,2\n", "line 3: '2' is a cell more"),
    "one word": ("Word pair;Human;m\nowl,hawk;1;2\ncup;1;2\nant,bee;1;2\n", "line 3: 'cup' is not two words"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_refusals(read, case):
    text, message = REFUSALS[case]
    with pytest.raises(WsdbError, match=message):
        read(text)
