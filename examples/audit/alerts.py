"""Raises an alert when a day's count is too high to be chance. `crosscheck audit` checks its numbers."""

from scipy import stats


def surprise(seen: int, expected: float) -> float:
    return stats.poisson.sf(seen - 1, expected)


if __name__ == "__main__":
    for seen, expected in [(31, 20), (10_350, 10_000), (10_015_812, 10_000_000)]:
        print(f"{seen:,} against {expected:,}: p = {surprise(seen, expected):.3g}")
