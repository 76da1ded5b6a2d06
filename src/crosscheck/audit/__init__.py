"""`crosscheck audit`: certifies the statistical calls that a program makes."""
