import os
from pathlib import Path

import pytest

from crosscheck.errors import InputError
from crosscheck.samplers.draws_file import read_draws

TWO_CHAINS = [[0.1, 0.2, 0.3], [0.4, 0.5, 0.6]]
CMDSTAN = """\
# model = rate_model
#     save_warmup = true
lp__,accept_stat__,stepsize__,theta,y_rep.1
-9,0.9,1,0.99,1
# Adaptation terminated
# Step size = 0.9
# Diagonal elements of inverse mass matrix:
# 0.5
-7,0.9,1,{},0
-7,0.9,1,{},1
-7,0.9,1,{},0
# 
#  Elapsed Time: 0.005 seconds (Warm-up)
"""  # noqa: W291


@pytest.fixture
def read(tmp_path):
    def chains(*texts, **options):
        paths = [tmp_path / f"{number}.csv" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text)
        return [chain.tolist() for chain in read_draws(paths, **options).chains]

    return chains


@pytest.mark.parametrize(
    "text",
    [
        "chain,draw,q\n0,0,.1\n0,1,.2\n0,2,.3\n1,0,.4\n1,1,.5\n1,2,.6",
        "chain,draw,q,chain,draw\n1,2,.6,1,2\n1,0,.4,1,0\n0,1,.2,0,1\n0,0,.1,0,0\n1,1,.5,1,1\n0,2,.3,0,2",
        ",chain,draw,\"('posterior', 'p')\",\"('log_likelihood', 'y')\"\n"
        "0,0,0,.1,-1\n1,0,1,.2,-1\n2,0,2,.3,-1\n3,1,0,.4,-1\n4,1,1,.5,-1\n5,1,2,.6,-1",
        '"","b_Intercept","lprior","lp__",".chain",".iteration",".draw"\n"1",.1,0,-5,1,1,1\n"2",.2,0,-5,1,2,2\n'
        '"3",.3,0,-5,1,3,3\n"4",.4,0,-5,2,1,4\n"5",.5,0,-5,2,2,5\n"6",.6,0,-5,2,3,6',
        "Chain;Theta\nA;0,1\nB;0,4\nA;0,2\nB;0,5\nA;0,3\nB;0,6",
        "iteration,x\n1,.1\n2,.2\n3,.3\n1,.4\n2,.5\n3,.6",
        "chain:1,chain:2\n.1,.4\n.2,.5\n.3,.6",
        (CMDSTAN.format(*TWO_CHAINS[0]) + CMDSTAN.format(*TWO_CHAINS[1])).replace("lp__", "LP__"),
        CMDSTAN.format(*TWO_CHAINS[0]) + CMDSTAN.format(*TWO_CHAINS[1]),
    ],
)
def test_usual_exports_give_their_chains_in_the_order_drawn(read, text):
    assert sorted(read(text)) == TWO_CHAINS


def test_each_cmdstan_file_is_a_chain_without_its_warm_up(read):
    assert read(*(CMDSTAN.format(*chain) for chain in TWO_CHAINS)) == TWO_CHAINS


@pytest.mark.parametrize("header", ["", "p\n", "draw\n"])
def test_a_lone_column_needs_no_name(read, header):
    assert read(header + "0.3\n0.1\n0.2") == [[0.3, 0.1, 0.2]]


def test_a_named_column_may_hold_log_odds(read):
    assert read("p,b_Intercept\n0.9,0\n0.9,-800", column="B_intercept", logit=True) == [[0.5, 0]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("p_a,p_b\n.1,.2", "--column.*p_a.*p_b"),
        ("p,theta\n.1,.2", "--column"),
        ("p\n.1\n-1.7", "row 3.*--logit"),
        ("p\n.1\nNaN", "row 3.*nan"),
        ("chain,p\n0,.1\n0,\n0,.2", "row 3.*empty"),
        ("chain,p\n0,.1\n,.3\n0,.2", "row 3.*chain is empty"),
        ("lp__,theta\n-1,.1\n# Adaptation terminated\n", "only warm-up"),
    ],
)
def test_a_file_that_is_unclear_or_holds_no_rates_is_refused(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_two_parameters_in_one_column_are_not_taken_for_one(tmp_path):
    (tmp_path / "long.csv").write_text("chain,draw,name,value\n1,1,p,0.1\n1,1,q,0.6\n1,2,p,0.2\n1,2,q,0.7\n")
    with pytest.raises(InputError, match="row 3: this draw has two values"):
        read_draws([tmp_path / "long.csv"], "value")


def test_cmdstan_s_warm_up_is_left_out_of_a_pipe_too():
    source, sink = os.pipe()
    os.write(sink, "".join(CMDSTAN.format(*chain) for chain in TWO_CHAINS).encode())
    os.close(sink)
    try:
        assert [chain.tolist() for chain in read_draws([Path(f"/dev/fd/{source}")]).chains] == TWO_CHAINS
    finally:
        os.close(source)


@pytest.mark.parametrize("name", [".log_weight", "weight", "Log Weights", "lw", "importance_weight"])
def test_weighted_draws_are_not_judged_as_unweighted(read, name):
    assert read(f"x,{name}\n.1,-1\n.2,-1\n") == [[0.1, 0.2]]
    with pytest.raises(InputError, match="weights the draws"):
        read(f"p,{name}\n.1,-1\n.2,-3\n", column="p")
