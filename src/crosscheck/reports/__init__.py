"""Views of a report: terminal, JSON, JUnit, GitHub and HTML."""
