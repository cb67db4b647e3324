"""faiss_peer.py BASE QUERIES ROWS FACTORY. Peer.java describes the dialogue.

The effort is the number of probes, optionally followed by the number of rows to re-rank.
"""
import sys
import time

import faiss
import numpy as np


def read_bvecs(path):
    raw = np.fromfile(path, np.uint8)
    return raw.reshape(-1, 4 + raw[:4].view("<i4")[0])[:, 4:]


def main(base_file, query_file, rows, factory):
    options = faiss.get_compile_options()
    print("Faiss", faiss.__version__, options, file=sys.stderr)
    if "AVX" not in options and "NEON" not in options:
        sys.exit("This Faiss is built without SIMD, so it is no fair peer. Use conda-forge's 1.7.4.")
    binary = factory.startswith("B")
    kind = np.uint8 if binary else np.float32
    base = np.ascontiguousarray(read_bvecs(base_file)[: int(rows)], kind)
    queries = np.ascontiguousarray(read_bvecs(query_file), kind)

    start = time.perf_counter()
    width = base.shape[1]
    index = faiss.index_binary_factory(8 * width, factory) if binary else faiss.index_factory(width, factory)
    index.train(base[:100_000])
    index.add(base)
    print(time.perf_counter() - start, flush=True)

    faiss.omp_set_num_threads(1)
    cells = index if binary else faiss.downcast_index(index.base_index)
    for line in sys.stdin:
        probes, *reranked = map(int, line.split())
        cells.nprobe = probes
        if reranked:
            index.k_factor = reranked[0]
        start = time.perf_counter()
        _, nearest = index.search(queries, 1)
        print(time.perf_counter() - start, *nearest[:, 0], flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
