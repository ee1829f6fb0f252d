"""Measurements of quality and speed, baselines, and fitting the weights."""
