"""An analysis as JSON."""

from collections.abc import Sequence

from crosscheck.analysis.conclusions import sensitivity, sentence
from crosscheck.analysis.figures import Figure
from crosscheck.analysis.results import Results, Row, note
from crosscheck.analysis.second_opinion import Opinion


def document(results: Results, opinions: Sequence[Opinion]) -> dict[str, object]:
    verdict = sensitivity(results)
    return {
        "format": 1,
        **{name: [_row(row) for row in rows] for name, rows in results.tables.items()},
        "sentences": {prior.label: sentence(results, prior) for prior in results.request.priors},
        "sensitivity": {"hangs_on_prior": verdict.hangs_on_prior, "text": verdict.text},
        "engines": {
            opinion.engine: {"verdict": opinion.verdict, "notes": opinion.notes} for opinion in opinions
        },
        "notes": list(results.data.notes),
    }


def _row(row: Row) -> dict[str, object]:
    cells: dict[str, object] = {}
    for name, cell in row.items():
        cells[name] = cell.text if isinstance(cell, Figure) else cell
        if isinstance(cell, Figure) and cell.gap and not cell.gap.is_nan():
            cells[f"one_minus_{name}"] = Figure(cell.gap).text
    return cells | ({"note": note(row)} if note(row) else {})
