"""The simulation with a mistake that the gate catches: every replicate uses the posterior mode for p.

That leaves out the uncertainty about p, so the replicates vary too little.
crosscheck gate ppc_sum ppc_longest_run --python mode_mistake.py --simulated 5000
"""

import simulation


def mode(a, b):
    return (a - 1) / (a + b - 2) if min(a, b) > 1 else float(a > b)


simulation.draw_rates = mode
ppc_sum, ppc_longest_run = simulation.ppc_sum, simulation.ppc_longest_run
