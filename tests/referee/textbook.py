"""The 21 distributions in mpmath, as a careful user would write them. It shares nothing with the referee.

`FORMULAS[name]` has the density and the two tails, for points inside the support. The speed benchmark
reads this file too.
"""

from itertools import count

import mpmath as mp
from mpmath import mpf


def gamma_tails(x, a):
    if x < a:
        lower = mp.gammainc(a, 0, x, regularized=True)
        return lower, 1 - lower
    upper = mp.gammainc(a, x, mp.inf, regularized=True)
    return 1 - upper, upper


def beta_tails(x, y, a, b):
    if x * (b + 1) > y * (a + 1):
        return beta_tails(y, x, b, a)[::-1]
    lower = mp.betainc(a, b, 0, x, regularized=True)
    return lower, 1 - lower


def gamma_density(x, a):
    return x ** (a - 1) * mp.exp(-x) / mp.gamma(a)


def f_density(x, m, n):
    return (m * x / n) ** (m / 2) * (1 + m * x / n) ** (-(m + n) / 2) / (x * mp.beta(m / 2, n / 2))


def f_tails(x, m, n, raised=0):
    return beta_tails(m * x / (m * x + n), n / (m * x + n), m / 2 + raised, n / 2)


def t_tails(x, df):
    far = f_tails(x * x, 1, df)[1] / 2
    return (far, 1 - far) if x < 0 else (1 - far, far)


def symmetric(cdf):
    def tails(x, location, scale):
        far = cdf(-abs(x - location) / scale)
        return (far, 1 - far) if x < location else (1 - far, far)

    return tails


def exponential_tails(hazard):
    return -mp.expm1(-hazard), mp.exp(-hazard)


def summed(k, low, high, mean, mass, ratio):
    """Adds masses from k away from the mean. `ratio(j)` is mass(j + 1) / mass(j)."""
    down = k < mean
    j = k if down else k + 1
    total = term = mass(j)
    while (j > low if down else j < high) and term > total * mp.eps:
        term, j = (term / ratio(j - 1), j - 1) if down else (term * ratio(j), j + 1)
        total += term
    return (total, 1 - total) if down else (1 - total, total)


def hyper_mass(k, white, black, draws):
    return mp.binomial(white, k) * mp.binomial(black, draws - k) / mp.binomial(white + black, draws)


def hyper_tails(k, white, black, draws):
    return summed(
        k,
        max(0, draws - black),
        min(white, draws),
        draws * white / (white + black),
        lambda j: hyper_mass(j, white, black, draws),
        lambda j: (white - j) * (draws - j) / ((j + 1) * (black - draws + j + 1)),
    )


def betabinom_mass(k, n, a, b):
    return mp.binomial(n, k) * mp.beta(a + k, b + n - k) / mp.beta(a, b)


def betabinom_tails(k, n, a, b):
    def ratio(j):
        return (n - j) * (a + j) / ((j + 1) * (b + n - j - 1))

    return summed(k, 0, n, n * a / (a + b), lambda j: betabinom_mass(j, n, a, b), ratio)


def poisson_mean(mean, value, offset=0):
    """The sum of value(j) over Poisson weights, from their mode outwards."""
    total = mpf(0)
    for indices in (count(int(mean)), range(int(mean) - 1, -1, -1)):
        for j in indices:
            term = mp.exp(-mean) * mean ** (j + offset) * mp.rgamma(j + offset + 1) * value(j)
            total += term
            if term <= total * mp.eps:
                break
    return total


def mixed_tails(mean, below_mean, tails):
    small = poisson_mean(mean, lambda j: tails(j)[0 if below_mean else 1])
    return (small, 1 - small) if below_mean else (1 - small, small)


def nct_density(x, df, ncp):
    root = mp.sqrt(x * x + df)
    z = -x * ncp / root
    front = 2 * (df / 2) ** (df / 2) * mp.gamma(df + 1) / (mp.gamma(df / 2) * root ** (df + 1))
    return front * mp.npdf(ncp) * mp.exp(z * z / 4) * mp.pcfd(-df - 1, z)


def nct_tails(x, df, ncp):
    """The usual series. Where x and ncp differ in sign it cancels, so it gets more bits."""
    if x < 0:
        return nct_tails(-x, df, -ncp)[::-1]
    side, mean = int(x > ncp), ncp * ncp / 2
    extra = int(3 * mean + df * mp.log(1 - ncp * x / df, 2) + 20) if ncp < 0 else 0
    with mp.extraprec(extra):
        x, y, mean = x * x / (x * x + df), df / (x * x + df), ncp * ncp / 2
        wholes = poisson_mean(mean, lambda j: beta_tails(x, y, j + mpf(0.5), df / 2)[side])
        halves = poisson_mean(mean, lambda j: beta_tails(x, y, j + 1, df / 2)[side], mpf(0.5))
        tail = (wholes + mp.sign(ncp) * halves) / 2
    return (1 - tail, tail) if side else (tail + mp.ncdf(-ncp), 1 - tail - mp.ncdf(-ncp))


FORMULAS = {
    "norm": (mp.npdf, symmetric(mp.ncdf)),
    "lognorm": (
        lambda x, mean, sd: mp.npdf(mp.log(x), mean, sd) / x,
        lambda x, mean, sd: symmetric(mp.ncdf)(mp.log(x), mean, sd),
    ),
    "logistic": (
        lambda x, centre, scale: mp.sech((x - centre) / (2 * scale)) ** 2 / (4 * scale),
        symmetric(lambda z: 1 / (1 + mp.exp(-z))),
    ),
    "cauchy": (
        lambda x, centre, scale: 1 / (mp.pi * scale * (1 + ((x - centre) / scale) ** 2)),
        symmetric(lambda z: mp.acot(-z) / mp.pi),
    ),
    "uniform": (
        lambda x, low, high: 1 / (high - low),
        lambda x, low, high: ((x - low) / (high - low), (high - x) / (high - low)),
    ),
    "expon": (lambda x, rate: rate * mp.exp(-rate * x), lambda x, rate: exponential_tails(rate * x)),
    "weibull": (
        lambda x, k, scale: k / x * (x / scale) ** k * mp.exp(-((x / scale) ** k)),
        lambda x, k, scale: exponential_tails((x / scale) ** k),
    ),
    "gamma": (
        lambda x, a, scale: gamma_density(x / scale, a) / scale,
        lambda x, a, scale: gamma_tails(x / scale, a),
    ),
    "chisq": (lambda x, df: gamma_density(x / 2, df / 2) / 2, lambda x, df: gamma_tails(x / 2, df / 2)),
    "t": (lambda x, df: (1 + x * x / df) ** (-(df + 1) / 2) / (mp.sqrt(df) * mp.beta(0.5, df / 2)), t_tails),
    "f": (f_density, f_tails),
    "beta": (
        lambda x, a, b: x ** (a - 1) * (1 - x) ** (b - 1) / mp.beta(a, b),
        lambda x, a, b: beta_tails(x, 1 - x, a, b),
    ),
    "binom": (
        lambda k, n, p: mp.binomial(n, k) * p**k * (1 - p) ** (n - k),
        lambda k, n, p: beta_tails(1 - p, p, n - k, k + 1),
    ),
    "betabinom": (betabinom_mass, betabinom_tails),
    "poisson": (lambda k, mean: gamma_density(mean, k + 1), lambda k, mean: gamma_tails(mean, k + 1)[::-1]),
    "geom": (lambda k, p: p * (1 - p) ** k, lambda k, p: exponential_tails(-(k + 1) * mp.log1p(-p))),
    "nbinom": (
        lambda k, size, p: mp.binomial(size + k - 1, k) * p**size * (1 - p) ** k,
        lambda k, size, p: beta_tails(p, 1 - p, size, k + 1),
    ),
    "hyper": (hyper_mass, hyper_tails),
    "ncchisq": (
        lambda x, df, ncp: (
            gamma_density(x / 2, df / 2) / 2 * mp.exp(-ncp / 2) * mp.hyp0f1(df / 2, ncp * x / 4)
        ),
        lambda x, df, ncp: mixed_tails(ncp / 2, x < df + ncp, lambda j: gamma_tails(x / 2, df / 2 + j)),
    ),
    "ncf": (
        lambda x, m, n, ncp: (
            f_density(x, m, n) * mp.exp(-ncp / 2) * mp.hyp1f1((m + n) / 2, m / 2, ncp / 2 / (1 + n / (m * x)))
        ),
        lambda x, m, n, ncp: mixed_tails(ncp / 2, x < 1 + ncp / m, lambda j: f_tails(x, m, n, j)),
    ),
    "nct": (nct_density, nct_tails),
}


def polished(name, side, p, start, *parameters):
    """The point whose lower (0) or upper (1) tail is p, by Newton's method from a good start."""
    density, tails = FORMULAS[name]
    x = start
    for _ in range(30):
        step = (tails(x, *parameters)[side] - p) / density(x, *parameters) * (2 * side - 1)
        x += step
        if abs(step) <= abs(x) * mp.eps**0.55:
            return x
    raise mp.libmp.NoConvergence
