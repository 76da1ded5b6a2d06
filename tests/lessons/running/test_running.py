import pytest

from crosscheck.lessons.check import check_lessons
from crosscheck.lessons.running.runner import Limits


def fence(language, code):
    return f"'''{language}\n{code}\n'''\n\nText.\n\n"


def shown(language, code, output):
    return f"'''{language}\n{code}\n'''\n'''\n{output}\n'''\n\n"


@pytest.mark.parametrize(
    ("language", "code", "limits"),
    [
        ("r", "q()", {}),
        ("r", "system('sleep 60')", {"seconds": 1}),
        ("python", "import os\nos._exit(0)", {}),
        ("python", "import os\nos.abort()", {}),
        ("python", "import signal, time\nsignal.alarm(0), time.sleep(60)", {"seconds": 1}),
        ("python", "import time\nx = b'1' * 400_000_000\ntime.sleep(60)", {"memory": 200 << 20}),
    ],
)
def test_a_lost_worker_is_neither_a_pass_nor_a_false_alarm(check, findings, language, code, limits):
    text = shown(language, "x = 1 / 7\nprint(x)", "0.1428571") + fence(language, code + "\nx = x + 0.001")
    report = check(text + shown(language, "print(x)", "0.1438571") + "It is 0.144 or 0.1431.", **limits)
    assert findings(report) == []
    assert [claim.status for claim in report.claims] == [
        "matched",
        "not_run",
        "not_run",
        "unchecked",
        "unchecked",
    ]
    assert report.exit_status == 2


@pytest.mark.parametrize("language", ["r", "python"])
def test_checking_goes_on_after_an_error_but_not_with_its_leavings(check, language):
    report = check(
        fence(language, "x = 1\nnonesuch()\nx = 2")
        + shown(language, "print(x)", "2")
        + shown(language, "print(1 / 4)", "0.26")
    )
    assert [(claim.line, claim.status) for claim in report.claims] == [
        (3, "not_run"),
        (13, "not_run"),
        (20, "stale"),
    ]


@pytest.mark.parametrize(
    ("language", "code", "hint"),
    [
        ("r", "library(noSuchPkg)", "crosscheck install-r --package r-nosuchpkg"),
        ("r", "noSuchPkg::f()", "r-nosuchpkg"),
        ("r", "if (!require(noSuchPkg)) install.packages('noSuchPkg')", "r-nosuchpkg"),
        ("python", "import noSuchPkg.part", "install it"),
    ],
)
def test_a_missing_package_is_named(check, language, code, hint):
    text = shown(language, "print(1 / 8)", "0.125") + fence(language, code + "\nprint(made_by_it())")
    report = check(text + "It gives 0.126.")
    (claim,) = (claim for claim in report.claims if claim.status == "not_run")
    assert "noSuchPkg" in claim.cause
    assert hint in claim.detail
    assert report.exit_status == 2


def test_expected_errors_and_pseudo_code_do_not_fail(check):
    text = fence("python", "f(x) = <your answer>") + shown("r", "log(-1, 'a')", "## Error in log")
    report = check(text + "<!--= skip -->\n" + fence("r", "stop()") + shown("r", "1 / 8", "0.125"))
    assert (report.exit_status, report.skipped_chunks) == (0, 2)
    assert check(fence("{python}", "f(x) = <typo>") + "1/8 = 0.125", "a.qmd").exit_status == 2


def test_tracing_does_not_change_what_code_does(check):
    report = check(
        shown(
            "r",
            "cat(length(formals(dbeta)), sapply(1:300 / 8, round, 1)[300], do.call(dbinom, list(1, 2, 0.5)))",
            "5 37.5 0.5",
        )
        + shown(
            "r",
            "f <- function(...) qbinom(...)\nn <- 0\ninvisible(dbeta(n <- n + 1, 1, 1))\n"
            "c(n, f(0.5, 10, 0.5))",
            "1 5",
        )
        + shown("r", "print.mine <- function(x, ...) cat(42)\nstructure(1, class = 'mine')", "42")
        + shown(
            "python",
            "def cdf(x):\n    return len(locals())\nprint(cdf(3), *[round(2.5)], f'{1 / 3:.{2}f}')",
            "1 2 0.33",
        )
    )
    assert [claim.status for claim in report.claims if claim.kind != "call"] == ["matched"] * 9


def test_code_runs_in_its_folder_afresh_and_leaves_no_plots(write, tmp_path):
    write("0.125", "a/data.txt")
    write("SHARE = 0.125", "a/helper.py")
    r = "plot(1)\npng('p.png')\nplot(1)\ninvisible(dev.off())\nleft <- scan('data.txt', quiet = TRUE)\nleft"
    python = "import helper, matplotlib.pyplot as plt\nplt.plot([1]);\n"
    python += "plt.savefig('q.png')\nplt.show()\nhelper.SHARE"
    write(shown("r", r, "0.125") + shown("python", python, "0.125"), "a/one.md")
    write(shown("r", "sum(exists('left'))", "0"), "a/two.md")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    report = check_lessons([tmp_path], limits=Limits(jobs=2))
    assert [claim.status for claim in report.claims] == ["matched"] * 3
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before


def test_a_failing_setup_file_is_reported(check, write):
    report = check(shown("r", "1 / 8", "0.125"), setup=[write("stop('broken')", "setup.R")])
    assert report.exit_status == 2
    assert report.claims[0].text.endswith("setup.R")


def test_an_underscore_is_the_last_result(check, statuses):
    report = check("```pycon\n>>> 1 / 8\n0.125\n>>> _ * 3\n0.375\n```")
    assert statuses(report, "output") == {"0.125": "matched", "0.375": "matched"}


@pytest.mark.parametrize(("language", "code"), [("r", "repeat {}"), ("python", "while True: pass")])
def test_code_that_is_out_of_time_is_stopped_and_the_rest_is_checked(check, language, code):
    report = check(fence(language, code) + shown(language, "print(1 / 4)", "0.26"), seconds=0.5)
    assert [(c.status, c.cause) for c in report.claims] == [
        ("not_run", "it took over 0.5 s"),
        ("stale", "stale"),
    ]


def test_draws_after_a_failure_are_not_held_against_stored_ones(check):
    report = check(fence("r", "set.seed(1)\nstop('no')\nrunif(1)") + shown("r", "runif(1)", "[1] 0.3721239"))
    assert [claim.status for claim in report.claims] == ["not_run", "unchecked"]


def test_any_text_passes_to_r_and_back(check):
    code = "closeAllConnections()\ncat('é\\\\\"😀\t', rawToChar(as.raw(c(1, 255))), nchar('é😀') / 8)"
    report = check(fence("r", "closeAllConnections()") + shown("r", code.partition("\n")[2], "0.25"))
    assert [claim.status for claim in report.claims] == ["matched"]


def test_a_sink_of_the_lesson_s_own_lasts_until_it_ends_it(check):
    code = "sink('log.txt')\ncat(1 / 8)\nsink()\n3 * scan('log.txt', quiet = TRUE)"
    assert [claim.status for claim in check(shown("r", code, "[1] 0.375")).claims] == ["matched"]


def test_a_simulation_is_watched_only_at_first_and_the_next_statement_again(check):
    report = check(fence("r", "for (i in 1:300) { pnorm(i / 100); Sys.sleep(0.001) }\npt(2, 5)"))
    loop, after = report.claims
    assert (loop.status, after.status) == ("verified", "verified")
    assert int(loop.detail.split()[2]) < 300
