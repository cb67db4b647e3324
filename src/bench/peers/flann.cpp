// flann-peer BASE QUERIES ROWS INDEX. FLANN builds on one thread; the effort is checks.
#include <flann/flann.hpp>

#include "peer.h"

template <class Distance>
void run(char** args, const flann::IndexParams& params) {
  using Value = typename Distance::ElementType;
  using Result = typename Distance::ResultType;
  Rows<Value> base(args[1], std::stoul(args[3])), queries(args[2]);
  flann::Index<Distance> index(flann::Matrix<Value>(base[0], base.count, base.width), params);
  std::vector<Result> distances(queries.count);
  serve(
      queries.count, [&] { index.buildIndex(); },
      [&](int checks, std::vector<size_t>& nearest) {
        flann::Matrix<size_t> rows(nearest.data(), queries.count, 1);
        flann::Matrix<Result> found(distances.data(), queries.count, 1);
        flann::SearchParams search(checks);
        search.cores = 1;
        index.knnSearch(flann::Matrix<Value>(queries[0], queries.count, queries.width), rows, found,
                        1, search);
      });
}

int main(int count, char** args) {
  std::string index = count == 5 ? args[4] : "";
  if (index == "kd-forest") {
    run<flann::L2<float>>(args, flann::KDTreeIndexParams(8));
  } else if (index == "kmeans-tree") {
    run<flann::L2<float>>(args, flann::KMeansIndexParams(32, 5));
  } else if (index == "hc-forest") {
    run<flann::HammingPopcnt<uint8_t>>(
        args, flann::HierarchicalClusteringIndexParams(32, flann::FLANN_CENTERS_RANDOM, 4));
  } else {
    std::cerr << "Usage: flann-peer BASE QUERIES ROWS kd-forest|kmeans-tree|hc-forest\n";
    return 2;
  }
}
