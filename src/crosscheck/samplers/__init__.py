"""Gates for simulated answers: shares of N draws, and files of posterior draws."""
