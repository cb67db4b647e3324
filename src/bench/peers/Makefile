# Builds the C++ peers into OUT. Needs Debian's libhnswlib-dev and libflann-dev.
OUT ?= ../target
CXXFLAGS = -std=c++17 -O3 -march=native -fopenmp -DNDEBUG

$(OUT)/%-peer: %.cpp peer.h
	$(CXX) $(CXXFLAGS) $< -o $@ $(LDLIBS)

$(OUT)/flann-peer: LDLIBS = -llz4
