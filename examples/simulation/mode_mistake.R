# The simulation with a mistake that the gate catches: every replicate uses the posterior mode for p.
#
# That leaves out the uncertainty about p, so the replicates vary too little.
# crosscheck gate ppc_sum ppc_longest_run --r mode_mistake.R --simulated 5000

source("simulation.R", local = TRUE)

draw_rates <- function(a, b) if (min(a, b) > 1) (a - 1) / (a + b - 2) else as.numeric(a > b)
