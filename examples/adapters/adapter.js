// crosscheck gate beta_cdf beta_quantile binom_cdf --command 'node adapter.js'

// Point these at your own library.
const quantities = {
  beta_pdf: betaDensity,
  beta_cdf: (x, a, b) => betaTails(x, 1 - x, a, b)[0],
  beta_sf: (x, a, b) => betaTails(x, 1 - x, a, b)[1],
  beta_quantile: betaQuantile,
  binom_pmf: (k, n, p) => Math.min(1, betaDensity(p, k + 1, n - k + 1) / (n + 1)), // rounding may pass 1
  binom_cdf: (k, n, p) => (k === n ? 1 : betaTails(p, 1 - p, k + 1, n - k)[1]),
  binom_sf: (k, n, p) => (k === n ? 0 : betaTails(p, 1 - p, k + 1, n - k)[0]),
};

// The adapter. It prints one string, since console.log may colour a bare number.
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const [id, name, ...words] = line.split(" ");
  const answer = name in quantities ? quantities[name](...words.map(Number)) : "skip";
  console.log(`= ${id} ${[answer].flat().join(" ")}`);
});

// The rest stands in for the library under test.

// log(z!) minus Stirling's formula.
function stirlingError(z) {
  if (z < 15) return stirlingError(z + 1) + (z + 0.5) * Math.log1p(1 / z) - 1;
  const w = 1 / (z * z);
  return (1 / 12 - w * (1 / 360 - w * (1 / 1260 - w / 1680))) / z;
}

// k log(k / mean) + mean - k, without cancellation where the two are close.
function deviance(k, mean) {
  const d = (mean - k) / k;
  return k * (d - (Math.abs(d) < 0.5 ? Math.log1p(d) : Math.log(mean) - Math.log(k)));
}

// log(x^a y^b / B(a, b)) for y = 1 - x. A sum of log-gammas would keep 5 digits at shapes of 1e9.
function logKernel(x, y, a, b) {
  const n = a + b;
  const errors = stirlingError(n) - stirlingError(a) - stirlingError(b);
  return Math.log((a * b) / (2 * Math.PI * n)) / 2 + errors - deviance(a, n * x) - deviance(b, n * y);
}

function betaDensity(x, a, b) {
  if (x === 1) return betaDensity(0, b, a);
  if (x === 0) return a < 1 ? Infinity : a === 1 ? b : 0;
  return Math.exp(logKernel(x, 1 - x, a, b) - Math.log(x * (1 - x)));
}

// [P(X <= x), P(X > x)] by a continued fraction, on the side where it converges quickly.
function betaTails(x, y, a, b, mirrored = false) {
  if (!mirrored && x * (b + 1) > y * (a + 1)) return betaTails(y, x, b, a, true).reverse();
  const lambda = a * y - b * x + 1;
  let fraction = (a * lambda) / (a + 1);
  for (let m = 1, c = fraction, d = 0; Math.abs(c * d - 1) > 1e-15 && m < 1e6; m++) {
    const odd = a + 2 * m - 1;
    const above = ((a + m - 1) * (a + b + m - 1) * m * (b - m) * x * x) / (odd * odd);
    const below = m + (m * (b - m) * x) / odd + ((a + m) * (lambda + m * (1 + y))) / (odd + 2);
    d = 1 / (below + above * d);
    c = below + above / c;
    fraction *= c * d;
  }
  const lower = Math.exp(logKernel(x, y, a, b)) / fraction;
  return [lower, 1 - lower];
}

// Bisection on the log odds, which resolves both ends.
function betaQuantile(p, a, b) {
  if (p === 0 || p === 1) return p;
  const logistic = (t) => 1 / (1 + Math.exp(-t));
  let [low, high] = [-709, 40];
  for (let step = 0; step < 60; step++) {
    const middle = (low + high) / 2;
    const [lower, upper] = betaTails(logistic(middle), logistic(-middle), a, b);
    if (p < 0.5 ? lower < p : upper > 1 - p) low = middle;
    else high = middle;
  }
  return logistic(low);
}
