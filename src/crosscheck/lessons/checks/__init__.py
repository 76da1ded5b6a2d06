"""The checks. Each turns a Document and its Run into claims."""
