"""Whether two answers to one input agree, and how much a test compared."""
