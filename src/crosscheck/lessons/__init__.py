"""Checking teaching material: read a lesson, run it, find its numbers, judge them."""
