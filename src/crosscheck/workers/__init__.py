"""Supervised child processes, and finding and installing R."""
