import pytest

ROWS = [["Result", "2019", "2020", "Total"], ["Up", "84", "61", "145"], ["Down", "70", "100", "170"]]
TOTALS = ["Total", "154", "161", "315"]


def pipes(rows):
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def simple(rows):
    lines = ["".join(cell.ljust(10) for cell in row) for row in rows]
    return "\n".join([lines[0], "--------  " * len(rows[0]), *lines[1:]])


def latex(rows):
    return (
        "$$\\begin{array}{l|rrr}\n"
        + " \\\\ \\hline\n".join(" & ".join(row) for row in rows)
        + "\n\\end{array}$$"
    )


def html(rows):
    return (
        "<table>\n" + "\n".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows) + "\n</table>"
    )


@pytest.mark.parametrize("table", [pipes, simple, latex, html])
def test_totals_are_added_up(check, findings, statuses, table):
    sound = statuses(check(table([*ROWS, TOTALS])))
    assert [sound[total] for total in ("145", "170", "154", "161", "315")] == ["verified"] * 5
    assert findings(check(table([*ROWS, [*TOTALS[:3], "316"]]))) == [("316", "wrong", "315")]


def test_a_cell_is_blamed_if_its_row_and_its_column_are_off_alike(check, findings):
    assert findings(check(pipes([*ROWS, TOTALS]).replace("84", "48"))) == [("48", "wrong", "84")]


def test_a_total_may_be_dressed_and_in_another_language(check, findings):
    rows = [["", "n"], ["a", "$1{,}25$"], ["b", "2,50 (67 %)"], ["**Summe**", "**3,85**"]]
    assert findings(check(pipes(rows), decimal_comma=True)) == [("3,85", "wrong", "3,75")]


@pytest.mark.parametrize(
    "rows",
    [
        ["a 33.3", "b 33.3", "c 33.3", "Total 100.0"],
        ["a 33% 1", "b 33% 1", "c 33% 1", "Total 100% 3"],
        ["a 10 0.72", "b 10 1.04", "Total 20 0.88"],  # a mean
        ["a 10 1.2", "b 10 1.3", "Total 20 1.4"],  # a standard deviation
        ["a 10", "b 20", "Subtotal 30", "c 5", "d 6", "Total 41"],
        ["a 10", "b ?", "c 30", "Total 42"],
        ["a 80", "b 70", "c 30", "Total 100"],  # several answers each
    ],
)
def test_what_is_no_plain_sum_is_no_finding(check, findings, rows):
    cells = [row.split() for row in rows]
    assert findings(check(pipes([["x"] * len(cells[0]), *cells]))) == []
