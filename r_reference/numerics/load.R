# What the recipes are built from. A family file sources this one, with chdir = TRUE.

source("rows.R", local = TRUE)
source("logit_beta.R", local = TRUE)
source("two_betas.R", local = TRUE)
source("beta_binomial.R", local = TRUE)
source("discrete.R", local = TRUE)
