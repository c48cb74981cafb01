"""Measures how many levels a `skulk` program decides, and how soon."""
