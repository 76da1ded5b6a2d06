"""Reading and writing users' tables. docs/tables.md says what is accepted."""

from crosscheck.tables.cases import CaseTable, read_cases
from crosscheck.tables.table import Table, read_table

__all__ = ["CaseTable", "Table", "read_cases", "read_table"]
