// hnswlib-peer BASE QUERIES ROWS float|byte M EF_CONSTRUCTION. Builds on all cores; the effort is ef.
#include <hnswlib/hnswlib.h>

#include "peer.h"

template <class Value, class Space, class Distance>
void run(char** args) {
  Rows<Value> base(args[1], std::stoul(args[3])), queries(args[2]);
  Space space(base.width);
  hnswlib::HierarchicalNSW<Distance> index(&space, base.count, std::stoul(args[5]),
                                           std::stoul(args[6]));
  serve(
      queries.count,
      [&] {
        index.addPoint(base[0], 0);
#pragma omp parallel for schedule(dynamic, 64)
        for (size_t row = 1; row < base.count; row++) index.addPoint(base[row], row);
      },
      [&](int ef, std::vector<size_t>& nearest) {
        index.setEf(ef);
        for (size_t query = 0; query < queries.count; query++) {
          nearest[query] = index.searchKnn(queries[query], 1).top().second;
        }
      });
}

int main(int count, char** args) {
  if (count != 7) {
    std::cerr << "Usage: hnswlib-peer BASE QUERIES ROWS float|byte M EF_CONSTRUCTION\n";
    return 2;
  }
  if (std::string(args[4]) == "byte") {
    run<uint8_t, hnswlib::L2SpaceI, int>(args);
  } else {
    run<float, hnswlib::L2Space, float>(args);
  }
}
