"""What each sign is worth to a reading of a number, in log odds.

benchmarks/lesson_weights.py fitted these to public books, with and without planted slips. Fit them all again
after any change to the signs. docs/performance.md says how they do on other books.
"""

Signs = dict[str, float]  # each with its amount, which for most is 0 or 1

LEAD = 2.7  # that a slip needs. Below it, false alarms rose fast in books that were left out of the fit.
WEIGHTS: Signs = {
    # The slip
    "how common the slip is": 0.56,
    "no keystroke": -1.33,
    "under a unit off": 0.83,
    "truncated": 1.96,
    "rounding repeated": 0.92,
    "two digits meant": -1.67,
    # No slip
    "equal": 1.70,
    # The value and its place
    "words away": -0.84,
    "comes later": -0.26,
    "one of many": -0.50,
    "not printed": -1.43,
    "simulated": -0.98,
    "minus sign left out": -0.90,
    "rounded to a whole": -0.37,
    # What the text calls it
    "called the same": 1.06,
    "called otherwise": -0.32,
    "its name is just before": 0.67,
    "its row is named": 0.28,
    # What the other numbers quote
    "neighbours from its chunk": 0.47,
    "a neighbour from its vector": 0.98,
    "a neighbour from its row": 1.05,
    "its sentence has it already": -0.42,
    "times quoted elsewhere": 0.98,
    # Any reading
    "places as beside it": 0.76,
    "size as beside it": 0.58,
    "its sum holds": 3.52,
    # None of the lesson's values
    "unrelated": -1.13,
    "how rare its digits are": -0.70,
    "values of its size": 0.22,
    "a whole number": 1.38,
    "round hundreds": 3.57,
    "a percentage": 1.19,
    "a usual level": 1.08,
    "in the code": 2.36,
    "in a series": 0.19,
    "an operand": -1.77,
    "stated as a result": -0.27,
    "typed again": 1.60,
    "typed again nearby": 1.17,
    "one step from its neighbours": 2.38,
    "close to an unseeded result": 0.85,
    "the code below failed": 0.20,
    "neighbours that match": -0.78,
    "neighbours that do not": 0.68,
    "neighbours in the code": 0.24,
    "times typed again": 0.55,
}


def points(signs: Signs) -> float:
    return sum(WEIGHTS[name] * amount for name, amount in signs.items() if amount)
