from scipy.stats import beta, binom
from serve import serve

serve(beta_pdf=beta.pdf, beta_cdf=beta.cdf, beta_quantile=beta.ppf, binom_pmf=binom.pmf, binom_cdf=binom.cdf)
