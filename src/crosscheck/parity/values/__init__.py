"""Values as both languages hold them, and their written forms: JSON, Python code and R code."""
