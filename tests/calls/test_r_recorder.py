from pathlib import Path

import pytest

UNCHANGED = """
c <- all <- sprintf <- function(...) stop("the program's own")
set.seed(1)
print(t.test(rnorm(5), rnorm(5)))
print(pnorm(runif(1), sd = runif(1))); print(runif(1))
print(withVisible(qt(0.3, 4))); print(formals(pgamma)); print(environment(qf))
print(pt(matrix(1:4, 2), df = 3)); print(pnorm(as.difftime(1, units = "mins")))
qf(-1, 1, 1)
h <- 1:4; print(wilcox.test(h, h + 1, conf.level = stop("never used")))
print(summary(lm(dist ~ speed, cars))$call); print(t.test(extra ~ group, sleep)$data.name)
print(tryCatch(pgamma(1, 2, rate = 2, scale = 2), error = identity))
print(ls(all.names = TRUE)); print(search()); print(nrow(showConnections())); print(hidden)
f <- function(x) pnorm(x)
f("a")
"""

PLACES = """source("lib/helper.R")
x <- tail_of(1:4)
x <- pnorm(1)
x <- pnorm(1)
x <- sapply(1:2, pcauchy)
x <- t.test(extra ~ group, sleep)
x <- do.call(dnbinom, list(1, 2, mu = 3))
for (i in 1:5000) qt(0.3, if (i == 3333) 1e9 else 5)
x <- qbeta(replace(rep(0.5, 20000), 7777, 1e-30), 2, 3)
x <- parallel::mclapply(1:2, function(i) dexp(i), mc.cores = 2)
killed <- shQuote("x <- ppois(1, 2); tools::pskill(Sys.getpid(), 9)")
system2(file.path(R.home("bin"), "Rscript"), c("-e", killed), env = "R_TESTS=")  # as callr does
x <- knitr::knit("page.Rmd", quiet = TRUE)
"""
PAGE = "```{r}\nqexp(0.5)\n```\n\nIt is `r qexp(0.1)`.\n\n```{r}\nx <- 1\nqexp(0.5)\n```\n"
HELPER = "tail_of <- function(x) {\n  x <- x + 0\n  stats::pgamma(x, c(2, 3), ra = 4, low = FALSE)\n}\n"


@pytest.fixture(scope="module")
def recorded(record):
    process, calls = record({"main.R": PLACES, "lib/helper.R": HELPER, "page.Rmd": PAGE})
    assert process.returncode == 0, process.stderr
    assert not [call.problem for call in calls if call.problem]
    return lambda name: [call for call in calls if call.function == f"stats::{name}"]


def test_a_program_behaves_the_same(record, tmp_path):
    files = {"main.R": UNCHANGED, "startup.R": "hidden <- 'the hidden one ran'"}
    env = {"R_TESTS": str(tmp_path / "startup.R")}
    (plain, _), (watched, calls) = (
        record(files, recording=on, env=env, folder=tmp_path) for on in (False, True)
    )
    assert "the hidden one ran" in plain.stdout and "Calls: f -> pnorm" in plain.stderr
    assert (watched.stdout, watched.stderr, watched.returncode) == (plain.stdout, plain.stderr, 1)
    assert calls and not [call.problem for call in calls if call.problem]


def test_arguments_are_matched_and_recycled_as_r_does(recorded):
    [call] = recorded("pgamma")
    assert (Path(call.place.file).name, call.place.line) == ("helper.R", 3)
    expected = {"at": [1, 2, 3, 4], "shape": [2, 3, 2, 3], "scale": 0.25, "lower.tail": False}
    assert expected.items() <= call.arguments.items()


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("pnorm", [3, 4]),
        ("pcauchy", [5, 5]),
        ("t.test", [6]),
        ("dnbinom", [7]),
        ("pt", []),
        ("qexp", [2, 5, 9]),
    ],
)
def test_calls_are_found_on_their_lines_and_the_librarys_own_are_left_out(recorded, name, lines):
    assert [call.place.line for call in recorded(name)] == lines


def test_a_loop_is_sampled_and_counted_and_keeps_its_extreme(recorded):
    calls = recorded("qt")
    assert sum(call.size for call in calls) < 300
    assert sum(call.size + call.passed_over for call in calls) == 5000
    assert any(call.arguments.get("df") == 1e9 for call in calls)


def test_a_long_vector_keeps_its_extremes(recorded):
    [call] = recorded("qbeta")
    assert call.size < 1100 and call.size + call.passed_over == 20_000 and 1e-30 in call.arguments["at"]


def test_forks_and_killed_children_are_recorded(recorded):
    assert sorted(call.arguments["at"] for call in recorded("dexp")) == [1, 2]
    assert len(recorded("ppois")) == 1
