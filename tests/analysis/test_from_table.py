import pandas as pd
import pytest

from crosscheck.analysis.layout import Choices
from crosscheck.analysis.sources import gather
from crosscheck.errors import InputError

TWO = [("A", 1, 3), ("B", 2, 2)]


@pytest.fixture
def read(tmp_path):
    def call(text, control=None, **choices):
        (tmp_path / "t.csv").write_text(text)
        return gather(None, None, tmp_path / "t.csv", (), Choices(**choices), control)

    return call


def counts(data):
    return [(group.name, group.successes, group.trials) for group in data.groups]


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("group,successes,trials\nA,1,3\nB,2,2\n", {}),
        ("Test 7\n\nVariant;Visitors;Conversions;Rate\nB;2;2;1\nA;3;1;0,33\nTotal;5;3;0,6\n", {}),
        ("day,arm,k,n\n1,A,1,1\n1,B,2,2\n2,a,0,2\n", {}),
        ("page,successes,failures\nA,1,2\nB,2,0\n", {}),
        ("page,won,played\nA,1,3\nB,2,2\n", {"successes": "won", "trials": "played"}),
        ("id,group,converted\n1,B,1\n2,A,0\n3,A,1\n4,B,1\n5,A,0\n", {}),
        ("page,bought\nB,TRUE\nA,false\nA,Yes\nB,1.0\nA,no\n", {}),
        ("B,1\nA,0\nA,1\nB,1\nA,0\n", {}),
        ("arm,status\nB,cured\nA,ill\nA,cured\nB,Cured\nA,ill\n", {"outcome": "status", "success": "cured"}),
        ("group,y\nB,1\nA,0\nA,NA\nA,1\nB,1\nB,\nA,0\n", {"drop_missing": True}),
        ("group,outcome,Freq\nA,0,2\nB,0,0\nA,1,1\nB,1,2\n", {}),
    ],
)
def test_outcomes_and_counts_give_the_same_groups(read, text, choices):
    assert counts(read(text, **choices)) == TWO


@pytest.mark.parametrize("text", ["1\n1\n0\n1\n", "yes\nyes\nno\nyes\n", "Trial log\ny\n1\n1\n\n0\n1\n"])
def test_one_column_keeps_every_outcome_in_order(read, text):
    (group,) = read(text).groups
    assert (group.successes, group.trials, group.longest_run) == (3, 4, 2)


def test_a_label_in_the_data_is_not_taken_for_the_header(read):
    data = read("page,bought\ncontrol,no\ntreatment,yes\ncontrol,yes\n")
    assert counts(data) == [("control", 1, 2), ("treatment", 1, 1)]


def test_the_control_comes_first(read):
    text = "arm,k,n\nnew,1,2\nControl,1,3\nother,1,4\n"
    assert [group.name for group in read(text).groups] == ["Control", "new", "other"]
    assert [group.name for group in read(text, control="other").groups] == ["other", "new", "Control"]
    assert counts(read("arm,k,n\n1,1,2\n2,1,3\n", control="2")) == [("arm 2", 1, 3), ("arm 1", 1, 2)]
    assert counts(read(text, pool=True)) == [("", 3, 9)]


def test_a_label_cannot_steer_the_terminal(read):
    assert counts(read("group,k,n\n\x1b[32mA\x1b[0m,1,3\nB\0,2,2\n")) == TWO


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("group,k,n\nA,5,3\n", "row 2: 5 successes in 3 trials"),
        ("group,k,n\nA,1,3\nB,1.5,3\n", "row 3: k must be a whole number"),
        ("group,k,n\nA,1,3\n,1,3\n", "row 3: group is missing"),
        ("group,k,n\nA,1,3\nB,1,3\nTotal,2,7\n", "row 4: it looks like a total"),
        ("group,conversions\nA,18\nB,30\n", "no column trials"),
        ("group,y\nA,1\nA,2\n", "row 3: y is '2', not 0 or 1"),
        ("group,y\nA,1\nA,1,0\n", "row 3: the row has 3 cells"),
        ('y\n1\n""\n0\n', "row 3: y is missing"),
        ("y\nn\ny\n", "may be a header or an outcome"),
        ("converted,visits\n1,3\n0,2\n1,7\n", "may hold outcomes or counts"),
        ("opened,bought\n1,0\n1,1\n", "name the column of outcomes"),
        ("site,device,y\nx,u,1\nz,v,0\nx,u,1\n", "could be grouped by 'site' or 'device'"),
        ("group,y\n" + "".join(f"g{i},1\n" for i in range(21)), "21 groups"),
    ],
)
def test_what_cannot_be_read_for_certain_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("arm,y,count(*)\nA,0,2\nA,1,1\nB,0,0\nB,1,2\n", {}),
        ("arm,bought,count\nA,0,2\nA,1,1\nB,0,0\nB,1,2\n", {"outcome": "bought"}),
        ("day,arm,y,people\n1,A,0,1\n2,A,0,1\n1,A,1,1\n1,B,1,2\n", {"frequency": "people"}),
        ("arm,y,count\nA,0,7\nA,0,7\nA,1,7\nB,1,7\nB,1,7\n", {"frequency": "1"}),
        ("arm,k,n\nTotal,3,5\nA,1,3\nB,2,2\n", {}),
        ("arm,k,n\nA,1,3\nB,2,2\nNULL,3,5\n", {}),
        (" arm | k | n\n-----+---+---\n A | 1 | 3\n B | 2 | 2\n(2 rows)\n", {}),
        ("+-----+---+---+\n| arm | k | n |\n| A | 1 | 3 |\n| B | 2 | 2 |\n2 rows in set (0.00 sec)\n", {}),
        ("arm,k,n\n---,-,-\nA,1,3\nB,2,2\n\n(2 rows affected)\n", {}),
        ("0,1\nA,1\nA,0\nA,0\nB,1\nB,1\n", {}),
    ],
)
def test_frequencies_totals_and_database_output_give_the_true_counts(read, text, choices):
    assert counts(read(text, **choices)) == TWO


@pytest.mark.parametrize(
    ("text", "choices", "message"),
    [
        ("arm,y,people\nA,0,102\nA,1,18\nB,0,95\nB,1,30\n", {}, "--frequency 'people'"),
        ("day,y,count\n1,0,102\n1,1,18\n2,0,95\n", {"outcome": "y"}, "--frequency 'count'"),
        ("day,k,n\n1,8,60\n2,10,60\nSubtotal,18,120\n3,10,60\n", {}, "row 4: it looks like a total"),
        ("arm,day,k,n\nA,1,8,60\nA,2,9,60\nA,,17,120\nB,1,5,60\n", {}, "row 4: it looks like a total"),
        ("k,n\n1,3\n", {"drop_missing": True}, "holds counts"),
    ],
)
def test_rows_that_would_be_miscounted_are_refused(read, text, choices, message):
    with pytest.raises(InputError, match=message):
        read(text, **choices)


def test_a_row_that_only_happens_to_be_half_of_all_is_kept(read):
    assert len(read("arm,k,n,remark\nA,1,5,new\nB,1,5,\nC,2,10,\n").groups) == 3


def test_a_control_group_is_known_by_its_word(read):
    assert read("arm,k,n\nTest,1,3\nControl group,2,2\n").groups[0].name == "Control group"


@pytest.mark.parametrize(
    ("sequence", "csv"), [(pd.DataFrame([1, 1, 1]), None), ({0: 102, 1: 18}, None), (None, pd.DataFrame([1]))]
)
def test_a_frame_or_a_dict_is_not_read_by_its_keys(sequence, csv):
    with pytest.raises(InputError, match=r"not a (DataFrame|dict)"):
        gather(None, sequence, csv, (), Choices(), None)
