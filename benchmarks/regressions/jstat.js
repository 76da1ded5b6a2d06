const { jStat } = require("jstat");

require("./serve.js")({
  beta_pdf: jStat.beta.pdf,
  beta_cdf: jStat.beta.cdf,
  beta_quantile: jStat.beta.inv,
  binom_pmf: jStat.binomial.pdf,
});
