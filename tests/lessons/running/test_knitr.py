import pytest

UPPER = "qbeta(0.975, 7, 10)"
OFF = "stop('switched off')"


def chunk(code, options=""):
    return f"'''{{r{options}}}\n{code}\n'''\n\n"


def test_knitr_options_and_parameters(check, statuses):
    text = """
        ---
        params:
          n: 8
        ---
        '''{r setup, include=FALSE}
        library(knitr)
        opts_chunk$set(echo = TRUE)
        slow <- FALSE
        '''
        '''{r, eval=slow}
        stop("no")
        '''
        '''{python, eval=slow}
        1 / 0
        '''
        '''{r, error=TRUE}
        stop("meant")
        knitr::kable(data.frame(x = 1 / params$n))
        '''
        It is 0.125.
    """
    report = check(text, "a.Rmd")
    assert (report.exit_status, statuses(report)) == (0, {"0.125": "matched"})


def test_parameters_may_be_r_code_or_named_lists(check, statuses):
    front = "---\nparams:\n  p: !r 1/8\n  prior: {value: {a: 3, b: 4}}\n---\n"
    report = check(front + chunk("params$p * params$prior$a") + "It is 0.375.", "a.Rmd")
    assert statuses(report) == {"0.375": "matched"}


def test_what_knitr_would_not_run_is_not_run(check):
    text = chunk("knitr::opts_template$set(show = list(eval = FALSE))") + chunk(OFF, ", opts.label='show'")
    text += chunk(f"#| eval: [1]\n1\n{OFF}") + chunk("knitr::opts_chunk$set(eval = 1 > 2)  # eval = TRUE")
    text += chunk(OFF) + chunk("knitr::knit_exit()", " last, eval=TRUE,") + chunk(OFF, ", eval=TRUE")
    report = check(text + f"`r {OFF}`", "a.Rmd")
    assert (report.chunks_run, report.skipped_chunks, report.claims) == (4, 3, ())


@pytest.mark.parametrize(
    "text",
    [
        chunk("knitr::opts_chunk$set(\n  # eval = FALSE\n)\nif (FALSE) knitr::opts_chunk$set(eval = FALSE)")
        + chunk(UPPER),
        chunk("", ", child=c('_other.Rmd', '_upper.Rmd')"),
        chunk("knitr::read_chunk('shared.R')") + chunk("", " upper"),
        chunk("", ", ref.label=c('a', 'b')")
        + chunk(f"u <- {UPPER}", " a, eval=F")
        + chunk("u", " b, eval=F"),
        chunk("cat(knitr::knit_child('_upper.Rmd'))", ", results='asis'"),
        f"<!-- `r u <- {UPPER}` -->\n\n" + chunk("u"),
    ],
)
def test_code_from_elsewhere_runs(check, write, findings, text):
    write(chunk("1"), "_other.Rmd")
    write(chunk(UPPER), "_upper.Rmd")
    write(f"## ---- upper ----\n{UPPER}", "shared.R")
    assert findings(check(text + "The upper end is 0.6453.", "a.Rmd")) == [("0.6453", "suspect", "0.6457")]


def test_a_bad_option_or_child_fails_its_own_chunk_only(check, statuses):
    text = chunk("x <- 1", ", eval=nonesuch") + chunk("", ", child='gone.Rmd'") + chunk("1 / 8")
    report = check(text + "It is 0.125.", "a.Rmd")
    assert [(c.line, c.cause[:6]) for c in report.claims if c.status == "not_run"] == [
        (2, "knitr:"),
        (6, "knitr:"),
    ]
    assert statuses(report) == {"0.125": "matched"}


def test_a_header_that_knitr_cannot_read_is_no_pass(check):
    report = check(chunk("1") + chunk("2", ", eval=(("), "a.Rmd")
    assert (report.chunks_run, report.exit_status) == (0, 2)


def test_knitting_leaves_no_figure_or_cache_and_takes_turns_with_python(check, tmp_path, statuses):
    text = chunk("plot(1, family = 'No Such Font')\ncat(1 / 8, file = 'r.txt')", ", cache=TRUE, dev='tikz'")
    text += "'''{python}\nopen('py.txt', 'w').write(str(3 * float(open('r.txt').read())));\n'''\n"
    report = check(text + chunk("scan('py.txt')") + "'''{bash}\ntouch shell\n'''\nIt is 0.375.", "a.Rmd")
    assert (report.exit_status, statuses(report)) == (0, {"0.375": "matched"})
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.Rmd", "py.txt", "r.txt"]


def test_what_a_plot_or_a_table_draws_at_random_changes_only_later_draws(check, findings):
    table = """
knit_print.with_id <- function(x, ...) knitr::asis_output(sprintf('<p id="%f">%s</p>', runif(1), unclass(x)))
registerS3method("knit_print", "with_id", knit_print.with_id, asNamespace("knitr"))
structure(1 / 8, class = "with_id")
#> 0.126"""
    plot = """
set.seed(1)
print.gg <- function(x) runif(1)  # as jitter does
structure(list(), class = "gg")
runif(1)
#> [1] 0.3721239"""
    report = check(chunk(table) + chunk(plot), "a.Rmd")
    assert (findings(report), report.notes) == ([("0.126", "stale", "0.125")], ())


def test_a_plot_is_saved_only_to_a_temporary_file(check, tmp_path):
    code = "for (f in c('kept.pdf', tempfile())) { pdf(f); plot(1); dev.off() }\nstopifnot(file.exists(f))"
    assert check(chunk(code), "a.Rmd").exit_status == 0
    assert not (tmp_path / "kept.pdf").exists()


def test_an_optional_package_may_be_missing_and_a_masked_function_may_get_a_method(check, statuses):
    text = chunk("if (require(noSuchPkg)) stop() else 1 / 8")
    text += chunk("setClass('A', representation(x = 'numeric'))")
    text += chunk("setMethod('round', 'A', function(x, digits) x@x / 8)\nround(new('A', x = 3))\n#> 0.375")
    report = check(text + "It is 0.125.", "a.Rmd")
    assert (report.exit_status, statuses(report)) == (0, {"0.125": "matched"})
    assert statuses(report, "output") == {"0.375": "matched"}
    assert "ran without noSuchPkg" in report.notes[0]


def test_r_and_python_read_each_other_s_plain_values(check, findings):
    def python(code):
        return f"'''{{python}}\n{code}\n'''\n\n"

    text = chunk("library(reticulate)\nn <- 8L; m <- matrix(1:6, 2); u <- runif(1); f <- sum")
    text += chunk("d <- data.frame(g = factor(c('b', 'a')), y = c(1, 3))")
    text += python(
        "x = [1 / r.n, r['m'][0, 1] / len(range(r.n))]\nd = r.d[['y']] / 8\nm = r.m\nx[0]\n#> 0.126"
    )
    text += chunk("c(py$x[2], reticulate::py$d$y[2], py$m[1, 2])\n#> [1] 0.376 0.375 3.000")
    text += python("r.u\n#> 7.5") + python("r.f") + chunk("py$x <- 1")
    text += python("r = 2j\nr.imag\n#> 2.5")
    report = check(text, "a.Rmd")
    assert [(was, right) for was, _, right in findings(report)] == [
        ("0.126", "0.125"),
        ("0.376", "0.375"),
        ("2.5", "2.0"),
    ]
    assert ["reticulate" in claim.cause for claim in report.claims if claim.status == "not_run"] == [True] * 2
