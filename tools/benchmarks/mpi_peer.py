"""Time MPI_Allreduce of a number of floats, under mpiexec. Rank 0 prints the slowest rank's best time."""

import ctypes
import os
import sys
import time

# The handles of the MPICH ABI.
WORLD, FLOAT, DOUBLE, MAX, SUM = 0x44000000, 0x4C00040A, 0x4C00080B, 0x58000001, 0x58000003
IN_PLACE = ctypes.c_void_p(-1)


def main() -> None:
    count, repeats = map(int, sys.argv[1:])
    mpi = ctypes.CDLL(f"{os.environ['TILECHECK_MPI']}/lib/libmpi.so.12", ctypes.RTLD_GLOBAL)
    mpi.MPI_Init(None, None)
    data = (ctypes.c_float * count)()
    times = []
    for _ in range(repeats):
        mpi.MPI_Barrier(WORLD)
        start = time.perf_counter()
        mpi.MPI_Allreduce(IN_PLACE, data, count, FLOAT, SUM, WORLD)
        times.append(time.perf_counter() - start)
    best = ctypes.c_double(min(times))
    mpi.MPI_Allreduce(IN_PLACE, ctypes.byref(best), 1, DOUBLE, MAX, WORLD)
    mpi.MPI_Finalize()
    if os.environ["PMI_RANK"] == "0":
        print(best.value)


if __name__ == "__main__":
    main()
