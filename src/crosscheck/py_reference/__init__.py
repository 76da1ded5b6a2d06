"""Python's answers: one file per family, one function per quantity, on columns or on scalars."""
