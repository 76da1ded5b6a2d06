"""Python's answers: one file per family, one function per quantity, on columns or on scalars.

With --interpreter they run under another Python, as old as 3.9, so they import nothing else of crosscheck.
"""
