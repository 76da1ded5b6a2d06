PYTHON = """
import numpy as np, pandas as pd
from scipy import stats
from statsmodels.stats import contingency_tables, power, proportion, rates
x, y = [1.5, 2.25, 4.0, 8.5, -3.0], pd.Series([2.5, 0.5, 9.0, 7.25, 1.0])
tied, many = [1, 2, 2, 3, 5], np.sin(np.arange(60.0)) + 0.2
gaps, table = [1.0, np.nan, 2.5, 7.0, 3.0], [[3, 9], [8, 4]]
stats.ttest_1samp(x, 1).confidence_interval(0.9)  # right
stats.ttest_ind(x, y, equal_var=False).confidence_interval()  # right
stats.ttest_ind(np.c_[x, y], np.c_[y, tied])  # right
stats.ttest_1samp([x, tied], 0, axis=None)  # right
stats.ttest_1samp([x, tied], 0, axis=(0, 1))  # unknown
stats.ttest_rel(gaps, y, nan_policy="omit")  # right
stats.ttest_ind(gaps, y)  # unknown
stats.ttest_ind(x, y, alternative="less").confidence_interval()  # right
stats.ttest_1samp(many, -2, alternative="less").confidence_interval(0.4)  # right unknown
stats.ttest_rel(np.c_[x, y], np.c_[y, x], alternative="greater").confidence_interval(0.9)  # right
stats.pearsonr(x, y, alternative="less").confidence_interval()  # right
stats.linregress(x, y, alternative="greater")  # right
stats.mannwhitneyu(x, y, alternative="less")  # right
stats.mannwhitneyu(y, tied, alternative="greater")  # right
stats.mannwhitneyu(x, y, alternative="greater")  # unknown
stats.wilcoxon(x, alternative="greater")  # right
stats.wilcoxon(np.r_[0, -many], correction=True, alternative="less")  # right
stats.ks_2samp(x, y, alternative="less")  # unknown
stats.contingency.odds_ratio(table).confidence_interval(alternative="less")  # right
stats.ttest_ind(x, y, trim=0.2)  # unknown
stats.ttest_ind(x, y, method=stats.PermutationMethod())  # unknown
stats.ttest_ind(np.ma.masked_less(x, 0), y)  # unknown
stats.ttest_1samp(np.float32(x), 0)  # unknown
stats.f_oneway(x, y, tied)  # right
stats.f_oneway(x, y, tied, equal_var=False)  # unknown
stats.pearsonr(x, y).confidence_interval(0.8)  # right
stats.linregress(x, y)  # right
stats.mannwhitneyu(x, y)  # right
stats.mannwhitneyu(x, y, method="Exact")  # right
stats.mannwhitneyu(tied, y)  # right
stats.mannwhitneyu(many[:20], many[20:] + 0.1)  # right
stats.mannwhitneyu(tied, y, method="exact")  # unknown
stats.mannwhitneyu(tied, y, use_continuity=False)  # unknown
stats.wilcoxon(x, y)  # right
stats.wilcoxon(many, correction=True)  # right
stats.wilcoxon(many)  # unknown
stats.wilcoxon(tied)  # unknown
stats.ks_2samp(x, y)  # right
stats.kstest(x, y)  # right
stats.kstest(x, "norm")  # unknown
stats.ks_2samp(x, y, method="asymp")  # unknown
stats.fisher_exact(table)  # right
stats.fisher_exact(table, "less")  # right
stats.contingency.odds_ratio(table).confidence_interval()  # right
stats.contingency.odds_ratio(table, kind="sample")  # unknown
stats.chi2_contingency(table)  # right
stats.chi2_contingency(table, correction=False)  # right
stats.chi2_contingency([[3, 9, 2], [8, 4, 1]])  # right
stats.chi2_contingency(table, lambda_="log-likelihood")  # unknown
stats.binomtest(3, 20, 0.3).proportion_ci(method="wilson")  # right
stats.binomtest(3, 20, 0.3, "greater").proportion_ci()  # right
proportion.binom_test(3, 20, 0.3, "smaller")  # right
proportion.proportion_confint([3, 4], 20, 0.1, "jeffreys")  # right
proportion.proportion_confint(3, 20, method="agresti_coull")  # unknown
contingency_tables.mcnemar(table)  # right
contingency_tables.mcnemar([[3, 9], [4, 4]], exact=False)  # right
contingency_tables.mcnemar([[3, 9], [9, 4]], exact=False)  # wrong
contingency_tables.mcnemar(table, exact=False, correction=False)  # unknown
rates.confint_poisson(7, 2.5, method="exact-c")  # right
power.TTestIndPower().power(0.5, 20, 0.05)  # right
power.TTestIndPower().power(0.5, 20, 0.05, ratio=2)  # unknown
stats.shapiro(x)  # unknown
"""

R = """
x <- c(1.5, 2.25, 4, 8.5, -3); y <- c(2.5, 0.5, 9, 7.25, 1); tied <- c(1, 2, 2, 3, 5)
gaps <- c(1, NA, 2.5, 7, 3); m <- rbind(c(3, 9), c(8, 4))
f <- factor(rep(c("b", "a", "b", "a"), c(3, 9, 8, 4)), c("b", "a")); g <- rep(c(TRUE, FALSE), each = 12)
t.test(gaps, mu = 1, conf = 0.9)  # right
t.test(gaps, y, paired = TRUE, mu = 2)  # right
t.test(extra ~ group, sleep, var.eq = TRUE)  # right
t.test(matrix(1:6, 2), y)  # right
t.test(x, mu = 1i)  # unknown
t.test(x, y, mu = 1)  # unknown
t.test(x, y, alt = "l")  # right
t.test(x, mu = 50, alt = "g")  # right
cor.test(x, y, alt = "g")  # right
wilcox.test(x, y, alt = "l")  # right
wilcox.test(tied, mu = 1, alt = "g")  # right
wilcox.test(tied, mu = 1, alt = "l")  # unknown
prop.test(c(3, 8), c(12, 12), alt = "l")  # right
prop.test(c(3, 8), c(12, 12), alt = "g", correct = FALSE)  # right
prop.test(3, 20, alt = "g", correct = FALSE)  # right
poisson.test(7, 2.5, alt = "l")  # right
wilcox.test(x, y, mu = 0.3)  # right
wilcox.test(tied, y)  # right
wilcox.test(x, y, paired = TRUE)  # right
wilcox.test(tied, mu = 1)  # right
wilcox.test(tied, y, correct = FALSE)  # unknown
wilcox.test(x, y, digits.rank = 1)  # unknown
ks.test(x, y)  # right
ks.test(x, y, exact = FALSE)  # unknown
cor.test(gaps, y)  # right
cor.test(x, y, method = "kendall")  # unknown
fisher.test(m)  # right wrong
fisher.test(f, g, or = 2)  # unknown
chisq.test(m)  # right
chisq.test(f, g, correct = FALSE)  # right
chisq.test(as.data.frame(cbind(m, 5)))  # right
chisq.test(c(3, 4, 5))  # unknown
chisq.test(m, simulate.p.value = TRUE)  # unknown
mcnemar.test(rbind(c(3, 9), c(4, 4)))  # right
mcnemar.test(m, correct = FALSE)  # unknown
binom.test(c(3, 17), p = 0.3)  # right
binom.test(3, 20, 0.3, "greater")  # right
prop.test(3, 20, correct = FALSE)  # right
prop.test(3, 20)  # unknown
prop.test(c(3, 8), c(12, 12))  # right
prop.test(c(3, 8, 2), c(12, 12, 9))  # right
prop.test(c(3, 8), c(12, 12), p = c(0.3, 0.4))  # unknown
poisson.test(7, 2.5)  # right
power.t.test(20, 1, sd = 3, strict = TRUE)  # right
power.t.test(20, 1)  # unknown
power.t.test(power = 0.9, delta = 1, strict = TRUE)  # unknown
summary(lm(y ~ log(tied)))  # right
anova(fit <- lm(dist ~ speed, cars))  # right
far <- x + 1e9; lm(y ~ far)  # wrong
summary(lm(y ~ x, weights = tied))  # unknown
summary(lm(y ~ 0 + x))  # unknown
summary(aov(weight ~ group, PlantGrowth))  # right unknown
oneway.test(weight ~ group, PlantGrowth, var.equal = TRUE)  # right
oneway.test(weight ~ group, PlantGrowth)  # unknown
shapiro.test(x)  # unknown
"""


def test_pythons_tests_are_read_with_their_options(labelled):
    labelled("main.py", PYTHON)


def test_rs_tests_are_read_with_their_options(labelled):
    labelled("main.R", R)
