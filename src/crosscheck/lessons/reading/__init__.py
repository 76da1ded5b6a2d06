"""From a file to a Document. Nothing here runs code."""
