"""crosscheck gate prob_b_beats_a --python textbook_integral.py

This example fails. The formula is right, but with large samples the integrand is a spike that `quad`
never meets: for 3000 and 3100 successes in 100,000 it gives 2e-15 where 0.9032 is right.
"""

import numpy as np
from scipy import integrate, special


def prob_b_beats_a(a1, b1, a2, b2):
    def integrand(x):
        log_density = special.xlogy(a2 - 1, x) + special.xlog1py(b2 - 1, -x) - special.betaln(a2, b2)
        return np.exp(log_density) * special.betainc(a1, b1, x)

    return integrate.quad(integrand, 0, 1)[0]
