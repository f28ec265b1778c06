"""Turns the descriptions in kernels/api into code and tables. Run it as scripts/generate."""
