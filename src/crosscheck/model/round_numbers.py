"""The values that people type and that libraries branch on, the roundest first."""

_SMALL = [0.5, 0.025, 0.05, 0.1, 0.01, 0.005, 0.25, 0.2, 0.001, 0.3, 0.4, 0.125, 1 / 3, 0.15, 0.02, 0.03]
USUAL_PROBABILITIES = (*_SMALL, *(round(1 - value, 15) for value in _SMALL[1:]))


def round_sizes() -> list[float]:
    tens = [10.0**power for power in range(14)]
    others = [step * ten for ten in tens for step in (2, 5)] + [2.0**power for power in range(2, 44)]
    fractions = [0.5, 0.1, 0.01, 0.25, 0.2, 0.05, 1e-3, 1e-4, 1e-5, 1e-6]
    beside = [[size + offset for size in sizes for offset in (-1, 1, 0.5)] for sizes in (tens, others)]
    limits = [step * ten for ten in tens[1:] for step in (3, 1.5, 2.5, 4, 6, 7, 8, 9)]
    return [0, *tens, *fractions, *beside[0], *others, *beside[1], *limits]


def round_probabilities() -> list[float]:
    powers = [*range(1, 21), 25, 30, 38, 40, 46, 50, 75, 100, 150, 200, 300]
    small = [float(f"1e-{power}") for power in powers] + [2.0**-power for power in (4, 10, 24, 32, 52, 53)]
    hundredths = [step / 100 for step in range(1, 100)]
    return [0, 1, *small, *(1 - value for value in small), *hundredths]
