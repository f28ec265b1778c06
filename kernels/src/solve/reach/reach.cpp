// reach: the first time at which a ball is within a player's range. See player.hpp.
#include "solve/reach/closed_form.hpp"
#include "solve/reach/in_air.hpp"
#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {
namespace fielding {
namespace {

/// A rolling ball feels no air, whatever its row says.
template <class T>
VOLLEY_NOINLINE void reach_in_air_or_rolling(const Block& slice) {
  const Rows<T> rows{slice};
  chase_in_air<T>(slice);
  std::uint64_t rolling = 0;
  for (std::size_t row = 0; row < slice.rows; row += lane_count<T>) {
    const Mask<T> rolls = (load<"rolling">(rows, row) > 0) & has_valid_air(rows, row);
    rolling |= std::uint64_t{bits(rolls)} << row;
  }
  if (rolling == 0) return;
  Block again = slice;
  air_detail::Slices<T, schema::reach>::solve_some(again, rolling, reach_in_closed_form<T>);
}

}  // namespace
}  // namespace fielding

template <class T>
void solve_reach(const Block& block) {
  solve_by_medium(fielding::Rows<T>{block}, fielding::reach_in_closed_form<T>,
                  fielding::reach_in_air_or_rolling<T>);
}

template Solve solve_reach<float>;
template Solve solve_reach<double>;

}  // namespace volley::VOLLEY_TARGET
