"""The methods behind the referee's formulas, and why their bounds hold. Each file has its proofs.

Floats steer: they pick a method, a starting point or a number of nodes. A bad pick gives a wide ball, never
a wrong one. The smaller tail is always found to relative accuracy, and a log next to 0 comes from the other.

Central tails. t, F, binomial and negative binomial ones are Beta tails; chi-square and Poisson, Gamma tails.

- incomplete_beta, incomplete_gamma: integration by parts, raising a shape, or one minus the other tail with
  more bits. The rest is again a tail, under a geometric series. A Gamma tail near a moderate mean is flint's.
- series: those sums. For ten digits or fewer they are taken in doubles, with a bound on the rounding.
- quadrature: large shapes near the mean, by Gauss-Legendre with about 50 nodes at any size. A tangent to
  the concave log density bounds both the rest of the range and the modulus on a Bernstein ellipse.
- normal, student: flint's error functions, and a Beta tail.

Noncentral tails.

- mixture: Poisson mixtures (ncchisq, ncf, the power of a t test, nct on the side of its ncp), summed around
  the largest term in the direction that only adds. The terms are log-concave, so both ends are geometric.
- far_chisquare: ncchisq where that term is too far out, by inverting the moment generating function.
- chi_average: nct across zero from its ncp, where the mixtures would cancel, by the trapezoid rule.

P(B > A), to which beta-binomial tails, wide hypergeometric tails and the expected loss reduce.

- exceedance: raising a shape takes a known positive term off it, for as long as that pays.
- log_odds_ratio: the rest, by the trapezoid rule along a vertical line, with about 30 nodes at any size.
  By Poisson's formula the error is a sum of shifted tails, which Chernoff's bound covers.

Quantiles and roots.

- inverse_beta, inverse_gamma, log_concave: Halley's method on the logit or log scale. The proof is a
  fourth-order enclosure of the tail next to the last point, so one or two tails usually do.
- quantiles, steering: any other distribution, by Newton's method on the log of a tail. The proof is the tails
  on either side, or at k and k - 1.
- roots, shortest: interval Newton steps, twice over for the shortest interval, and searches over counts.
- conditional_odds: a 2x2 table's weights as a polynomial in the odds ratio, in strides if there are many.
  A change of sign proves each root.

Exact parts.

- samples: a sample's means, variances and fits, as fractions. Only the last root and tail are balls.
- rank_counts: the orders that give each value of a rank statistic.
- equal_tails: quantiles of a list of weights.
- unit_densities: densities of exactly 1, whose log no ball could prove to be 0.
"""
