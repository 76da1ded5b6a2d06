"""What each clue is worth to a reading of a number, in log odds.

benchmarks/lesson_weights.py fitted these to public books, with and without planted slips. Fit them all again
after any change to the clues. docs/performance.md says how they do on other books.
"""

import math

Clues = dict[str, float]  # each with its amount, which for most is 0 or 1

LEAD = 2.7  # that a slip needs. Below it, false alarms rose fast in books that were left out of the fit.
WEIGHTS: Clues = {
    # The slip
    "how common the slip is": 0.60,
    "no keystroke": -1.43,
    "the next digit": 1.43,
    "truncated": 1.69,
    "rounding repeated": 0.77,
    "two digits meant": -1.80,
    # No slip
    "equal": 1.70,
    # The value and its place
    "words away": -0.84,
    "comes later": -0.24,
    "one of many": -0.50,
    "not printed": -1.39,
    "simulated": -1.02,
    "minus sign left out": -0.87,
    "rounded to a whole": -0.42,
    # What the text calls it
    "called the same": 1.11,
    "called otherwise": -0.24,
    "its name is just before": 0.65,
    "its row is named": 0.34,
    # What the other numbers quote
    "neighbours from its chunk": 0.42,
    "a neighbour from its vector": 0.98,
    "a neighbour from its row": 1.12,
    "its sentence has it already": -0.39,
    "times quoted elsewhere": 1.00,
    # Any reading
    "places as beside it": 0.78,
    "size as beside it": 0.58,
    "its sum holds": 3.46,
    # None of the lesson's values
    "unrelated": -1.16,
    "how rare its digits are": -0.70,
    "values of its size": 0.24,
    "a whole number": 1.31,
    "round hundreds": 3.46,
    "a percentage": 1.17,
    "a usual level": 1.09,
    "in the code": 2.29,
    "in a series": 0.18,
    "an operand": -1.64,
    "stated as a result": -0.24,
    "typed again": 1.59,
    "typed again nearby": 1.05,
    "one step from its neighbours": 2.11,
    "the code below failed": 0.21,
    "neighbours that match": -0.81,
    "neighbours that do not": 0.67,
    "neighbours in the code": 0.25,
    "times typed again": 0.57,
}


def lead_beside_value(unmatched: int) -> float:
    """For a slip right beside its value. Where few numbers match nothing, few come near one by chance."""
    return min(LEAD, 2.1 * math.log(max(unmatched, 1)) - 1.5)


def points(clues: Clues) -> float:
    return sum(WEIGHTS[name] * amount for name, amount in clues.items() if amount)
