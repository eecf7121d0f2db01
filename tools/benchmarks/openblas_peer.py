"""Time an f32 matmul with the OpenBLAS in PyPI's NumPy. Usage: openblas_peer.py FOLDER REPEATS [relu]

FOLDER has the factors in arg0.npy and arg1.npy. With `relu`, arg2.npy is then added, and negative sums become zero.
"""

import sys
import timeit

import numpy as np


def main() -> None:
    folder, repeats, *epilogue = sys.argv[1:]
    a, b, bias = (np.load(f"{folder}/arg{number}.npy").astype(np.float32) for number in range(3))
    product = a @ b

    def compute() -> None:
        np.matmul(a, b, out=product)
        if epilogue:
            np.maximum(np.add(product, bias, out=product), 0, out=product)

    print(min(timeit.repeat(compute, repeat=int(repeats), number=1)))


if __name__ == "__main__":
    main()
