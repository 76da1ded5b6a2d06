import shlex

import pandas as pd
import pytest

from crosscheck.analysis.from_table.layouts import Choices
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
        ("shown,won\n7,3\n9,4\n", "name the column of outcomes"),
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
        ("arm,y,people\nA,0,2\nA,1,1\nB,0,0\nB,1,2\n", {}),
        ("arm,os,y,num_users\nA,x,0,2\nA,x,1,0\nA,z,0,0\nA,z,1,1\nB,x,0,0\nB,x,1,2\n", {}),
        ("day,arm,k,n\nMon,A,0,2\nTue,A,1,1\nMon,B,2,2\nAll users,A,1,3\nAll users,B,2,2\n", {}),
        ("arm,yes,no\nA,1,2\nB,2,0\n", {}),
        ("page,no,yes\nA,2,1\nB,0,2\n", {}),
        ("arm,converted,not converted,total\nA,1,2,3\nB,2,0,2\n", {}),
        ("Experiment,1234\nSeed,42\n\narm,k,n\nA,1,3\nB,2,2\n", {}),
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
        ("day,y,count\n1,0,102\n1,1,18\n2,0,95\n", {"outcome": "y"}, "--frequency count"),
        ("day,k,n\n1,8,60\n2,10,60\nSubtotal,18,120\n3,10,60\n", {}, "row 4: it looks like a total"),
        ("arm,day,k,n\nA,1,8,60\nA,2,9,60\nA,,17,120\nB,1,5,60\n", {}, "row 4: it looks like a total"),
        ("day,k,n\nBeide,19,220\nMo,9,100\nDi,10,120\n", {}, "row 2: it looks like a total"),
        ("day,k,n\nMo,9,100\nDi,10,120\nKW 1,19,220\nMi,1,30\n", {}, "row 4: it looks like a total"),
        ("day,k,n\nMon,9,100\nTue,10,120\nAll users,19,210\n", {}, "row 4: it looks like a total"),
        ("day,k,n\nMon,8,100\nTue,10,120\nAverage,9,110\n", {}, "row 4: it looks like a total"),
        ("day,k,n\nphone,6,60\ndesk,3,40\nnew,5,70\nback,4,30\n", {}, "row 4: it looks like a total"),
        ("arm,k,n\nA,9,100\nB,10,120\nBoth,19,220\n", {}, "row 4: it looks like a total"),
        ("A,1,3\narm,k,n\nA,1,3\nB,2,2\n", {}, "row 1: it could be data, but lies above"),
        ("arm,k,n\nA,1,3\n\narm,k,n,note\nA,1,3,x\nB,2,2,y\n", {}, "row 2: it could be data"),
        ("B,yes\narm,converted\nA,no\nB,no\n", {}, "row 1: it could be data"),
        ("arm,k,n\nA,1,3\n# A,5,9\nB,2,2\n", {}, "row 3: it could be data, but begins like a comment"),
        ("arm,y,users\nA,0,90\nA,1,10\nB,0,80\nB,1,20\nTotal,2,200\n", {}, "--frequency users"),
        ("arm,y,users\n,-,-\nA,0,90\nA,1,10\nB,0,80\nB,1,20\n", {}, "--frequency users"),
        ("arm,k,n\n,1,3\n,2,2\n", {}, "row 2: arm is missing"),
        ("arm,converted,mobile\nA,,1\nB,,0\n", {}, "row 2: converted is missing"),
        ("win\nlose\nwin\n", {"success": "win"}, "may be a header or an outcome"),
        ("k,n\n1,3\n", {"drop_missing": True}, "holds counts"),
    ],
)
def test_rows_that_would_be_miscounted_are_refused(read, text, choices, message):
    with pytest.raises(InputError, match=message):
        read(text, **choices, pool=text.startswith("day"))


def test_a_row_that_only_happens_to_be_half_of_all_is_kept(read):
    assert len(read("arm,k,n,remark\nA,1,5,new\nB,1,5,old\nC,2,10,\n").groups) == 3
    days = "day,arm,k,n\n1,A,9,100\n2,A,11,100\n3,A,20,200\n"
    assert counts(read(days, keep_totals=True)) == [("A", 40, 400)]


def test_groups_without_a_success_are_not_pooled(read):
    assert counts(read("cell,k,n\nx,0,30\ny,0,20\nz,0,40\n")) == [("x", 0, 30), ("y", 0, 20), ("z", 0, 40)]


def test_a_control_group_is_known_by_its_word(read):
    assert read("arm,k,n\nTest,1,3\nControl group,2,2\n").groups[0].name == "Control group"


@pytest.mark.parametrize(
    ("sequence", "csv"), [(pd.DataFrame([1, 1, 1]), None), ({0: 102, 1: 18}, None), (None, pd.DataFrame([1]))]
)
def test_a_frame_or_a_dict_is_not_read_by_its_keys(sequence, csv):
    with pytest.raises(InputError, match=r"not a (DataFrame|dict)"):
        gather(None, sequence, csv, (), Choices(), None)


def offered(read, text):
    """What each of the readings that the command offers gives, when its options are taken up."""
    with pytest.raises(InputError, match="can be read in") as stop:
        read(text)
    found = []
    for words in (shlex.split(line) for line in str(stop.value).splitlines() if line.startswith("  --")):
        choices = {name[2:]: value for name, value in zip(words[::2], [*words[1::2], True], strict=False)}
        found.append([(k, n) for _, k, n in counts(read(text, **choices))])
    return found


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("arm,Y,N\nA,10,90\nB,20,80\n", [[(10, 90), (20, 80)], [(10, 100), (20, 100)]]),
        ("arm,clicks,orders,users\nA,5,2,9\nB,6,3,8\n", [[(5, 9), (6, 8)], [(2, 9), (3, 8)]]),
        ("arm,k,sessions,unique users\nA,5,9,7\n", [[(5, 9)], [(5, 7)]]),
        ("user,arm,clicks,converted\n1,A,1,0\n2,A,1,1\n3,A,0,0\n", [[(2, 3)], [(1, 3)]]),
        ("arm,y,Anzahl\nA,0,90\nA,1,10\nC,0,30\n", [[(1, 2), (0, 1)], [(10, 100), (0, 30)]]),
        ("arm,y,x\n" + "A,0,90\nA,1,10\n" * 9, [[(9, 18)], [(90, 900)]]),
        ("id,arm,y,x\n1,A,0,90\n2,A,1,10\n", [[(1, 2)], [(10, 100)]]),
        ("arm,y,users\nA,0,90\nA,1,10\nA,0,5\n", [[(1, 3)], [(10, 105)], [(1, 105)]]),
        ("arm,conversions,users\nA,0,90\nA,1,10\n", [[(10, 100)], [(1, 100)]]),
        ("user,ab_group,version,y\n1,x,4.1,0\n2,x,4.2,0\n3,z,4.2,1\n", [[(0, 2), (1, 1)], [(0, 1), (1, 2)]]),
        ("user,offer,y\n1,10% off,0\n2,20% off,1\n3,20% off,0\n", [[(0, 1), (1, 2)], [(1, 3)]]),
        ("cell,k,n\n1,10,90\n2,20,80\n", [[(10, 90), (20, 80)], [(30, 170)]]),
        ("A,0,1\nA,1,1\nA,0,0\n", [[(0, 1), (1, 2)], [(1, 3)], [(1, 2), (1, 1)], [(2, 3)]]),
    ],
)
def test_each_of_several_readings_is_offered_with_its_options(read, text, readings):
    assert offered(read, text) == readings


def test_a_trial_s_other_columns_raise_no_question(read):
    rows = [
        f"{i * 37 % 101},{'AB'[i % 2]},{'xyz'[i % 3]},{i % 7},{i % 5 == 0},{i % 3 == 0}" for i in range(100)
    ]
    text = "\n".join(["user_id,variant,age_group,pages,converted,is_mobile", *rows])
    assert counts(read(text)) == [("A", 10, 50), ("B", 10, 50)]
