"""Runs volley_bench and turns its results into tables and a chart."""
