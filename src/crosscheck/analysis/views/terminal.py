"""An analysis as plain text that can be pasted into a report."""

import re
import shutil
import textwrap
from collections.abc import Iterator, Sequence

from crosscheck.analysis.conclusions import sensitivity, sentence
from crosscheck.analysis.data import Group
from crosscheck.analysis.figures import Figure, digits_to_part
from crosscheck.analysis.request import Prior, percent
from crosscheck.analysis.results import Results, Row
from crosscheck.model.columns import plain

WIDTH = 100
METHODS = {
    "equal_tailed": "equal-tailed",
    "hpd": "HPD (shortest)",
    "grid": "on the grid",
    "credible": "equal-tailed credible",
    "wald": "Wald",
    "wilson": "Wilson",
    "clopper_pearson": "Clopper-Pearson",
}
_CHECK_VALUES = {
    "right": "P(replicate >= observed)",
    "left": "P(replicate <= observed)",
    "two_sided": "two-sided",
    "doubled": "textbook form, ignoring ties",
}

Line = tuple[str, str, str]
"""A section, a label and one column's cell."""


def render(results: Results, notes: Sequence[str] = ()) -> str:
    page = _Page(results)
    blocks = ["\n".join(_wrapped(note, "", "    ") for note in results.data.notes)] * bool(results.data.notes)
    blocks += _tables(page, results.data.groups, results.request.priors)
    paragraphs = [sentence(results, prior) for prior in results.request.priors] + [sensitivity(results).text]
    blocks.append("Result\n" + "\n\n".join(_wrapped(text, "  ", "  ") for text in paragraphs if text))
    footnotes = [f"[{number}] {reason}" for reason, number in page.reasons.items()]
    if remarks := [*footnotes, *notes]:
        blocks.append("\n".join(_wrapped(remark, "", "    ") for remark in remarks))
    return "\n\n".join(blocks) + "\n"


class _Page:
    """Turns figures into cells, and numbers the reasons for those that are absent."""

    def __init__(self, results: Results) -> None:
        self.results, self.request = results, results.request
        self.reasons: dict[str, int] = {}

    def cell(self, figure: Figure, digits: int | None = None) -> str:
        if figure.absence:
            return f"{figure.absence} [{self.reasons.setdefault(figure.reason, len(self.reasons) + 1)}]"
        return figure.show(digits or self.request.digits)

    def amount(self, figure: Figure, digits: int | None = None) -> str:
        return self.cell(figure) if figure.absence else figure.show_amount(digits or self.request.digits)

    def interval(self, row: Row, digits: int | None) -> str:
        """Without `digits`, the ends are counts."""
        ends = (row["lower"], row["upper"])
        if absent := [end for end in ends if end.absence]:
            return self.cell(absent[0])
        return " to ".join(end.show(digits) if digits else end.show_count() for end in ends)

    def column(self, group: Group, prior: Prior) -> Iterator[Line]:
        def rows(table: str) -> list[Row]:
            return self.results.rows(table, group=group.name, prior=prior.label)

        digits = self.results.digits(group)
        (observed,), (posterior,) = self.results.rows("data", group=group.name), rows("posterior")
        yield "Data", "successes / trials", f"{group.successes:,} / {group.trials:,}"
        yield "Data", "observed rate", self.cell(observed["rate"], digits)
        section = "Posterior of the rate"
        yield section, "distribution", f"Beta({posterior['a']}, {posterior['b']})"
        for name in ("mean", "median", "mode"):
            yield section, name, self.cell(posterior[name], digits)
        yield section, "standard deviation", self.cell(posterior["sd"])
        if self.request.grid:
            yield (
                section,
                f"mean on a grid of {self.request.grid:,}",
                self.cell(posterior["grid_mean"], digits),
            )
        for row in rows("above"):
            yield section, f"P(rate > {plain(row['threshold'])})", self.cell(row["probability"])
        for section, label in (
            ("Credible intervals", prior.label),
            ("Confidence intervals (no prior)", None),
        ):
            for row in self.results.rows("intervals", group=group.name, prior=label):
                yield section, f"{percent(row['level'])} {METHODS[row['method']]}", self.interval(row, digits)
        for kind in ("prior", "posterior"):
            yield from self.predictive(kind, [row for row in rows("predictive") if row["kind"] == kind])
        for row in rows("calibration"):
            label = f"{percent(row['level'])} predictive interval holds"
            yield "Calibration over prior and data", label, self.cell(row["held"])
        for row in rows("checks"):
            section = (
                f"Predictive check: {'successes' if row['statistic'] == 'sum' else 'longest run of ones'}"
            )
            yield section, "observed", f"{row['observed']:,}"
            for name, label in _CHECK_VALUES.items():
                yield section, label, self.cell(row[name])
        for row in rows("coverage"):
            for method in ("credible", "wald", "wilson", "clopper_pearson"):
                label = f"{percent(row['level'])} {METHODS[method]}"
                yield f"Coverage if the rate is {plain(row['p'])}", label, self.cell(row[method])
        for kind in ("prior", "posterior"):
            for row in rows("masses"):
                label = f"P(successes = {row['successes']})"
                yield f"{kind.capitalize()} predictive masses", label, self.cell(row[f"{kind}_predictive"])

    def predictive(self, kind: str, rows: list[Row]) -> Iterator[Line]:
        section, first = f"{kind.capitalize()} predictive of successes", rows[0]
        digits = digits_to_part(((row["lower"], row["upper"]) for row in rows), self.request.digits)
        yield section, "new trials", f"{first['trials']:,}"
        yield section, "mean", self.amount(first["mean"], digits)
        yield section, "standard deviation", self.amount(first["sd"])
        for row in rows:
            yield section, f"{percent(row['level'])} equal-tailed", self.interval(row, None)
        if kind == "posterior":
            yield section, "variance", self.amount(first["variance"])
            yield section, "  from sampling", self.amount(first["sampling_variance"])
            yield section, "  from the unknown rate", self.amount(first["parameter_variance"])
            yield section, "variance at the mean rate only", self.amount(first["plug_in_variance"])

    def comparison(self, group: Group, prior: Prior, name: str) -> Iterator[Line]:
        row = self.results.one("comparison", group, prior)
        section = f"Comparison with {row['versus']}"
        yield section, f"P({name} > {row['versus']})", self.cell(row["prob_b_beats_a"])
        yield section, f"mean difference, {name} - {row['versus']}", self.cell(row["mean_difference"])
        yield section, f"expected loss of choosing {row['versus']}", self.cell(row["loss_choose_a"])
        yield section, f"expected loss of choosing {name}", self.cell(row["loss_choose_b"])


def _tables(page: _Page, groups: Sequence[Group], priors: Sequence[Prior]) -> Iterator[str]:
    """Several priors stand side by side; with one prior, the groups do."""
    if len(priors) > 1:
        for group in groups:
            columns = {prior.label: list(page.column(group, prior)) for prior in priors}
            yield from _side_by_side(f"Group {group.name}, by prior" if group.name else "Prior", columns)
        for group in groups[1:]:
            columns = {prior.label: list(page.comparison(group, prior, group.name)) for prior in priors}
            yield from _side_by_side("Prior", columns)
        return
    (prior,) = priors
    columns = {group.name: list(page.column(group, prior)) for group in groups}
    yield from _side_by_side(f"Prior {prior.label}", columns)
    if len(groups) == 2:
        yield from _side_by_side("", {"": list(page.comparison(groups[1], prior, groups[1].name))})
    elif len(groups) > 2:
        yield from _side_by_side("", {g.name: list(page.comparison(g, prior, "group")) for g in groups[1:]})


def _side_by_side(corner: str, columns: dict[str, list[Line]]) -> Iterator[str]:
    """Tables of as many columns as fit the width."""
    cells = {title: {line[:2]: line[2] for line in lines} for title, lines in columns.items()}
    sections: dict[str, dict[str, None]] = {}
    for lines in columns.values():
        for section, label, _ in lines:
            sections.setdefault(section, {})[label] = None
    margin = max(33, len(corner), *(len(label) + 2 for labels in sections.values() for label in labels)) + 2
    widths = {title: max(len(title), *map(len, column.values())) + 3 for title, column in cells.items()}
    batches: list[list[str]] = [[]]
    for title in columns:
        if batches[-1] and margin + sum(widths[each] for each in [*batches[-1], title]) > WIDTH + 3:
            batches.append([])
        batches[-1].append(title)

    def line(label: str, texts: dict[str, str]) -> str:
        return (
            label.ljust(margin) + "".join(text.ljust(widths[title]) for title, text in texts.items())
        ).rstrip()

    for batch in batches:
        head = line(corner, {title: title for title in batch})
        parts = [
            [
                section,
                *(
                    line(f"  {label}", {t: cells[t].get((section, label), "") for t in batch})
                    for label in labels
                ),
            ]
            for section, labels in sections.items()
        ]
        rule = "-" * max(len(text) for part in [[head], *parts] for text in part)
        yield (f"{head}\n{rule}\n" if head else "") + "\n\n".join("\n".join(part) for part in parts)


def _wrapped(text: str, first: str, later: str) -> str:
    text = re.sub(r"\b1 - (?=\d)|Beta\([^ ]* |`.*?`", lambda whole: whole[0].replace(" ", "\0"), text)
    wrapped = textwrap.fill(
        text,
        min(WIDTH, shutil.get_terminal_size((WIDTH, 0)).columns),
        initial_indent=first,
        subsequent_indent=later,
        break_on_hyphens=False,
        break_long_words=False,
    )
    return wrapped.replace("\0", " ")
