require("./serve.js")({ binom_cdf: require("@stdlib/stats-base-dists-binomial-cdf") });
