/* cc -O2 adapter.c -o adapter && crosscheck gate binom_pmf binom_cdf binom_sf --command ./adapter */
#include <stdio.h>
#include <string.h>

typedef struct { double below, at, above; } Masses;

/* Stands in for the library under test: the binomial mass below, at and above k.
   It walks away from the mode by ratios until the terms vanish, then divides by their sum. */
static Masses binomial(double k, double n, double p) {
    Masses m = {0, 0, 0};
    double mode = p == 1 ? n : (double)(long long)((n + 1) * p), odds = p / (1 - p);
    for (double j = mode, term = 1; j <= n && term > 1e-120; term *= (n - j) / (j + 1) * odds, j++)
        *(j < k ? &m.below : j > k ? &m.above : &m.at) += term;
    for (double j = mode - 1, term = 1; j >= 0 && term > 1e-120; j--)
        *(j < k ? &m.below : j > k ? &m.above : &m.at) += term *= (j + 1) / (n - j) / odds;
    double sum = m.below + m.at + m.above;
    return (Masses){m.below / sum, m.at / sum, m.above / sum};
}

int main(void) {
    static char line[1 << 20], id[32], name[64]; /* a request with samples is long */
    double k, n, p;
    while (fgets(line, sizeof line, stdin)) {
        sscanf(line, "%31s %63s %lf %lf %lf", id, name, &k, &n, &p);
        /* %.17g keeps every digit; %g and %f keep six. */
        if (!strcmp(name, "binom_pmf")) printf("= %s %.17g\n", id, binomial(k, n, p).at);
        else if (!strcmp(name, "binom_sf")) printf("= %s %.17g\n", id, binomial(k, n, p).above);
        else if (!strcmp(name, "binom_cdf")) {
            Masses m = binomial(k, n, p);
            printf("= %s %.17g\n", id, m.above < 0.5 ? 1 - m.above : m.below + m.at); /* a sum may pass 1 */
        } else printf("= %s skip\n", id);
        fflush(stdout);
    }
    return 0;
}
