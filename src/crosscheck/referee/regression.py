"""Correlation, and the straight line of least squares."""

from collections.abc import Sequence

from flint import arb, fmpq

from crosscheck.referee.intervals import critical_value
from crosscheck.referee.kernels.samples import ExactSample, variance_ratio_tail


def pearson_test(x: Sequence[float], y: Sequence[float], level: float) -> tuple[arb, arb, arb, arb]:
    fit = _Fit(x, y)
    estimate = arb(fit.products) / arb(fit.x_squares * (fit.explained + fit.residual)).sqrt()
    if fit.residual == 0:
        return estimate, fit.p_value(), estimate, estimate
    # atanh r = asinh(r / sqrt(1 - r²)), which keeps its digits as r nears 1.
    z = (arb(fit.products) / arb(fit.x_squares * fit.residual).sqrt()).asinh()
    margin = critical_value(level) / arb(fit.size - 3).sqrt()
    return estimate, fit.p_value(), (z - margin).tanh(), (z + margin).tanh()


def linear_fit(x: Sequence[float], y: Sequence[float]) -> tuple[arb, ...]:
    fit = _Fit(x, y)
    slope_variance = fit.residual / ((fit.size - 2) * fit.x_squares)
    intercept_variance = slope_variance * (fit.x_squares / fit.size + fit.x_mean**2)
    return (
        arb(fit.y_mean - fit.slope * fit.x_mean),
        arb(fit.slope),
        arb(intercept_variance).sqrt(),
        arb(slope_variance).sqrt(),
        arb(fit.explained / (fit.explained + fit.residual)),
        fit.p_value(),
    )


class _Fit:
    def __init__(self, x: Sequence[float], y: Sequence[float]) -> None:
        first, second = ExactSample(x), ExactSample(y)
        self.size, self.x_mean, self.y_mean = first.size, first.mean, second.mean
        self.x_squares, self.products = first.squares(), first.products(second)
        self.slope: fmpq = self.products / self.x_squares
        self.explained = self.slope * self.products
        self.residual = second.squares() - self.explained

    def p_value(self) -> arb:
        return variance_ratio_tail(self.explained, 1, self.residual, self.size - 2)
