"""The numbers in prose that are suspect, and what follows from each for the others."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from crosscheck.lessons.checks.matches import only_stored
from crosscheck.lessons.checks.prose_claims import plain, suspect
from crosscheck.lessons.checks.slips.interval_ends import missed_end, restated_ends
from crosscheck.lessons.checks.slips.surroundings import Layout
from crosscheck.lessons.checks.slips.typing_slips import mistyped
from crosscheck.lessons.document import Document
from crosscheck.lessons.extracting.mentions import Mention
from crosscheck.lessons.extracting.numbers import Number
from crosscheck.lessons.report import Claim, Status


def suspects(
    document: Document, mentions: Sequence[Mention], settled: Mapping[Number, Claim | None], layout: Layout
) -> dict[Number, Claim]:
    """A number that is `settled` as matched may still be suspect, since it may match by chance."""
    in_doubt = {m.number for m in mentions if not (c := settled[m.number]) or c.status is Status.MATCHED}
    ends = {end: claim for end, claim in _missed_ends(document, mentions, layout) if end in in_doubt}
    found = {
        end: claim for end, claim in restated_ends(document, mentions) if end in in_doubt and not settled[end]
    }
    unmatched = {number for number in in_doubt if not settled[number]}
    for number, typed in mistyped([m for m in mentions if m.number in in_doubt], unmatched, layout).items():
        found[number] = suspect(document, number, typed.hit, slip=typed.slip)
        result, _ = layout.around(number).operand_of or (None, None)
        claim = settled.get(result) if result else None
        if result and claim and claim.finding and typed.clues["its sum holds"]:
            found[result] = plain(document, result, Status.UNCHECKED, "an operand is off")
    found |= ends
    telling = {_digits(n): c for n, c in found.items() if c.finding and (n.digits > 3 or n in ends)}
    for number in (m.number for m in mentions if not m.exempt and not settled[m.number]):
        if number not in found and (first := telling.get(_digits(number))):
            found[number] = _again(document, number, first)
    return found


def _missed_ends(
    document: Document, mentions: Sequence[Mention], layout: Layout
) -> Iterator[tuple[Number, Claim]]:
    for lower, upper in ((m.number, m.upper) for m in mentions if m.upper and not m.exempt):
        found = missed_end(lower, upper, layout)
        if found and not only_stored(found[0], layout.values):
            yield found[0], suspect(document, *found, "the other end matches, and ")


def _digits(number: Number) -> str:
    return number.text.lstrip("-−")


def _again(document: Document, number: Number, first: Claim) -> Claim:
    right = number.text.removesuffix(_digits(number)) + (first.right or "").lstrip("-−")
    again = plain(document, number, first.status, first.cause)
    return replace(again, right=right, source=first.source, detail=f"as at line {first.line}")
