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
    "under a unit off": 0.85,
    "truncated": 1.95,
    "rounding repeated": 0.90,
    "two digits meant": -1.67,
    # No slip
    "equal": 1.69,
    # The value and its place
    "words away": -0.85,
    "comes later": -0.26,
    "one of many": -0.50,
    "not printed": -1.41,
    "simulated": -0.98,
    "minus sign left out": -0.91,
    "rounded to a whole": -0.40,
    # What the text calls it
    "called the same": 1.07,
    "called otherwise": -0.32,
    "its name is just before": 0.64,
    "its row is named": 0.31,
    # What the other numbers quote
    "neighbours from its chunk": 0.46,
    "a neighbour from its vector": 0.96,
    "a neighbour from its row": 1.08,
    "its sentence has it already": -0.41,
    "times quoted elsewhere": 0.99,
    # Any reading
    "places as beside it": 0.77,
    "size as beside it": 0.59,
    "its sum holds": 3.53,
    # None of the lesson's values
    "unrelated": -1.20,
    "how rare its digits are": -0.69,
    "values of its size": 0.23,
    "a whole number": 1.36,
    "round hundreds": 3.51,
    "a percentage": 1.18,
    "a usual level": 1.09,
    "in the code": 2.36,
    "in a series": 0.16,
    "an operand": -1.75,
    "stated as a result": -0.27,
    "typed again": 1.64,
    "typed again nearby": 1.14,
    "one step from its neighbours": 1.93,
    "close to an unseeded result": 0.87,
    "the code below failed": 0.19,
    "neighbours that match": -0.77,
    "neighbours that do not": 0.67,
    "neighbours in the code": 0.25,
    "times typed again": 0.50,
}


def points(signs: Signs) -> float:
    return sum(WEIGHTS[name] * amount for name, amount in signs.items() if amount)
