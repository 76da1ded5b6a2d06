"""Differences that the user declares, held to what was accepted of them."""
