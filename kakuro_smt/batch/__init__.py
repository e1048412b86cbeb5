"""Many puzzles at once, on a local process pool or on a Dask cluster."""
