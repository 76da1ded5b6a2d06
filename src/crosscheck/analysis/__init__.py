"""The Bayesian analysis behind `analyze`: data and a request in, tables of certified figures out."""
