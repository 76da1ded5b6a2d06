"""What each clue is worth to a reading of a number, in log odds.

benchmarks/lesson_weights.py fitted these to public books, with and without planted slips. Fit them all again
after any change to the clues. docs/performance.md says how they do on other books.
"""

Clues = dict[str, float]  # each with its amount, which for most is 0 or 1

LEAD = 2.7  # that a slip needs. Below it, false alarms rose fast in books that were left out of the fit.
WEIGHTS: Clues = {
    # The slip
    "how common the slip is": 0.55,
    "no keystroke": -1.31,
    "under a unit off": 0.92,
    "truncated": 1.94,
    "rounding repeated": 0.85,
    "two digits meant": -1.70,
    # No slip
    "equal": 1.72,
    # The value and its place
    "words away": -0.84,
    "comes later": -0.24,
    "one of many": -0.49,
    "not printed": -1.40,
    "simulated": -1.01,
    "minus sign left out": -0.86,
    "rounded to a whole": -0.41,
    # What the text calls it
    "called the same": 1.10,
    "called otherwise": -0.27,
    "its name is just before": 0.66,
    "its row is named": 0.33,
    # What the other numbers quote
    "neighbours from its chunk": 0.43,
    "a neighbour from its vector": 0.97,
    "a neighbour from its row": 1.13,
    "its sentence has it already": -0.41,
    "times quoted elsewhere": 0.99,
    # Any reading
    "places as beside it": 0.77,
    "size as beside it": 0.55,
    "its sum holds": 3.48,
    # None of the lesson's values
    "unrelated": -1.13,
    "how rare its digits are": -0.69,
    "values of its size": 0.24,
    "a whole number": 1.38,
    "round hundreds": 3.45,
    "a percentage": 1.18,
    "a usual level": 1.10,
    "in the code": 2.32,
    "in a series": 0.16,
    "an operand": -1.68,
    "stated as a result": -0.26,
    "typed again": 1.60,
    "typed again nearby": 1.07,
    "one step from its neighbours": 2.14,
    "close to an unseeded result": -0.25,
    "the code below failed": 0.21,
    "neighbours that match": -0.81,
    "neighbours that do not": 0.65,
    "neighbours in the code": 0.24,
    "times typed again": 0.57,
}


def points(clues: Clues) -> float:
    return sum(WEIGHTS[name] * amount for name, amount in clues.items() if amount)
