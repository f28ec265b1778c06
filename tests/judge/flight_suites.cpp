#include "tests/judge/suite.hpp"

namespace volley::judging {

template <class T>
std::vector<Suite<T>> flight_suites() {
  return {};
}

template std::vector<Suite<float>> flight_suites();
template std::vector<Suite<double>> flight_suites();

}  // namespace volley::judging
