def test_annotations_in_both_languages(check, findings, statuses):
    report = check(
        """
        It is 0.64<!--= qbeta(0.975, 7, 10) -->, or 65%<!--=py stats.beta.ppf(0.975, 7, 10) -->.
        So $[0.198, 0.647]$<!--= qbeta(c(0.025, 0.975), 7, 10) --> and 17<!--=py later -->.
        But 1/3 = 0.3334<!--= skip -->. Write `` 0.1<!--= 2 --> `` or `0.2<!--= 3 -->` to annotate.

        '''python
        later = 7 + 10
        '''
        """
    )
    assert findings(report) == [("0.64", "wrong", "0.65"), ("0.647", "wrong", "0.646")]
    found = statuses(report)
    assert [found[text] for text in ("65", "0.198", "17", "0.3334")] == [*["verified"] * 3, "unchecked"]


def test_monte_carlo_forms_are_judged_in_standard_errors(check, statuses):
    report = check(
        """
        '''python
        import numpy as np
        draws = np.random.default_rng().normal(6, 2.5, 10_000)
        '''
        Near 6.02<!--=mc py draws -->, not 6.50<!--=mc py draws -->.
        Also 0.52<!--= 0.5 ± 0.005 -->, not 0.53<!--= 0.5 +/- 0.004 -->, and 0.01<!--=mc rnorm(1e4) -->.
        """
    )
    assert list(statuses(report).values()) == ["verified", "wrong", "verified", "wrong", "verified"]


def test_a_faulty_annotation_is_never_a_pass(check):
    report = check(
        """
        A 0.5<!--= nonesuch --> b 0.5<!--= 1 + --> c 0.5<!--= NaN --> d 0.5<!--= runif(1) -->

        0.5<!--= c(0.5, 0.5) -->

        None<!--= 1 -->
        """
    )
    assert [claim.status for claim in report.claims] == ["not_run"] * 6
    assert report.exit_status == 2


def test_an_annotation_leaves_the_random_numbers_alone(check, findings):
    text = "'''r\nset.seed(1)\n'''\n0.27<!--= runif(1) -->\n'''r\nrunif(1)\n'''\n'''\n[1] 0.2655087\n'''"
    assert findings(check(text)) == []


def test_inline_code_runs_in_its_place(check):
    text = """
        '''{r}
        x <- 1 / 3
        '''
        `r round(x, 2)`, `{r} 2 * x`, `{python} 1 / 8` and `r y`.
        '''{r}
        y <- x <- 2
        '''
    """
    claims = check(text, "a.qmd").claims
    assert [(c.status, c.right) for c in claims] == [
        ("matched", "0.33"),
        ("matched", "0.6666667"),
        ("matched", "0.125"),
        ("not_run", None),
    ]


def test_a_share_is_not_verified_as_a_percentage(check, findings):
    report = check(
        "It is 0.36%<!--=py 8 / 22 -->, 36%<!--=py 8 / 22 --> and 0.37%<!--=py 100 * 8 / 2160 -->."
    )
    assert findings(report) == [("0.36", "wrong", "36.36")]
