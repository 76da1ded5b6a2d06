from cprior.cdist import BetaABTest, BetaModel


def prob_b_beats_a(a1, b1, a2, b2):
    return BetaABTest(BetaModel(alpha=a1, beta=b1), BetaModel(alpha=a2, beta=b2)).probability(variant="B")
