#include "tests/judge/flight_draw.hpp"
#include "tests/judge/flight_judges.hpp"

namespace volley::judging {

template <class T>
std::vector<Suite<T>> flight_suites() {
  using namespace flight_families;
  return {{"flight", judge_flight<T>, flight_recipes<T>()},
          {"ballistic", judge_ballistic<T>, ballistic_recipes<T>()},
          {"crossing", judge_crossing<T>, crossing_recipes<T>()},
          {"approach", judge_approach<T>, approach_recipes<T>()},
          {"roots", judge_roots<T>, roots_recipes<T>()}};
}

template std::vector<Suite<float>> flight_suites();
template std::vector<Suite<double>> flight_suites();

}  // namespace volley::judging
