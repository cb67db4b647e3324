// What the C++ peers share. Peer.java describes the arguments and the dialogue.
#pragma once

#include <chrono>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

template <class T>
struct Rows {
  size_t count = 0;
  size_t width = 0;
  std::vector<T> values;

  // Reads at most `most` rows of a .bvecs file.
  explicit Rows(const std::string& path, size_t most = SIZE_MAX) {
    std::ifstream in(path, std::ios::binary);
    if (!in) throw std::runtime_error("cannot read " + path);
    std::vector<uint8_t> row;
    for (int32_t length; count < most && in.read(reinterpret_cast<char*>(&length), 4); count++) {
      row.resize(width = length);
      in.read(reinterpret_cast<char*>(row.data()), length);
      values.insert(values.end(), row.begin(), row.end());
    }
  }

  T* operator[](size_t row) { return &values[row * width]; }
};

template <class Work>
double seconds(Work work) {
  auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// Times build(), then search(effort, nearest) for each effort that arrives on standard input.
template <class Build, class Search>
void serve(size_t queries, Build build, Search search) {
  std::cout << seconds(build) << std::endl;
  std::vector<size_t> nearest(queries);
  for (int effort; std::cin >> effort;) {
    std::cout << seconds([&] { search(effort, nearest); });
    for (size_t row : nearest) std::cout << ' ' << static_cast<int>(row);
    std::cout << std::endl;
  }
}
