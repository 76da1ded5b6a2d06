"""R's recorded answers, which stand in for R and show when it changes."""
