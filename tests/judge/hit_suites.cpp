#include "tests/judge/hit_families.hpp"
#include "tests/judge/hit_judges.hpp"

namespace volley::judging {

template <class T>
std::vector<Suite<T>> hit_suites() {
  return {{"intercept", judge_intercept<T>, intercept_recipes<T>()},
          {"bat_ball", judge_bat_ball<T>, bat_ball_recipes<T>()},
          {"select_target", judge_select_target<T>, select_target_recipes<T>()}};
}

template std::vector<Suite<float>> hit_suites();
template std::vector<Suite<double>> hit_suites();

}  // namespace volley::judging
