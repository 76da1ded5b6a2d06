from crosscheck.lessons.running.record import Step


def interval(lower, upper):
    return Step(output=f"{lower} {upper}", values=[("ends", [lower, upper])])


def test_short_ends_are_held_only_to_an_interval_close_by(flagged):
    text = "Half of them weigh between 1.7 and 4.2."
    assert flagged(interval(1.4812, 4.2113), text) == [("1.7", "1.5")]
    assert flagged(interval(1.4812, 4.2113), "Some words. " * 900, text) == []


def test_an_end_may_be_worked_out_from_rounded_numbers(flagged):
    ends = interval(0.312041, 0.740912)
    assert flagged(ends, "It is [0.3120, 0.7408].") == [("0.7408", "0.7409")]
    assert flagged(ends, "With 0.963 over 1.3 it is [0.3120, 0.7408].") == []
