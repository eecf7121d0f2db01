"""Makes the archive that checks and times kernels on a GPU."""
