#include "tests/judge/suite.hpp"

namespace volley::judging {

template <class T>
std::vector<Suite<T>> hit_suites() {
  return {};
}

template std::vector<Suite<float>> hit_suites();
template std::vector<Suite<double>> hit_suites();

}  // namespace volley::judging
