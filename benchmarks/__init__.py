"""Measurements. docs/benchmarks.md describes the scripts and their method."""
