/* GSL with its default error handler, which aborts. */
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    char id[32], name[64];
    double x, y, z;
    setvbuf(stdout, NULL, _IOLBF, 0);
    while (scanf("%31s %63s %lf %lf %lf%*[^\n]", id, name, &x, &y, &z) == 5) {
        if (!strcmp(name, "beta_pdf")) printf("= %s %.17g\n", id, gsl_ran_beta_pdf(x, y, z));
        else if (!strcmp(name, "beta_cdf")) printf("= %s %.17g\n", id, gsl_cdf_beta_P(x, y, z));
        else if (!strcmp(name, "beta_quantile")) printf("= %s %.17g\n", id, gsl_cdf_beta_Pinv(x, y, z));
        else if (!strcmp(name, "binom_pmf")) printf("= %s %.17g\n", id, gsl_ran_binomial_pdf(x, z, y));
        else if (!strcmp(name, "binom_cdf")) printf("= %s %.17g\n", id, gsl_cdf_binomial_P(x, z, y));
        else printf("= %s skip\n", id);
    }
    return 0;
}
