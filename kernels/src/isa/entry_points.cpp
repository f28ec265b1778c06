// Compiled once for each instruction set.
#include "isa/entry_points.hpp"

#include "lanes/transpose.hpp"
#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

template <class T>
void transpose(std::byte* columns, const std::byte* first_x, std::ptrdiff_t stride,
               std::size_t rows) {
  for (std::size_t row = 0; row < rows; row += lane_count<T>) {
    const Vec3<T> vectors =
        load_xyz<T>(first_x + static_cast<std::ptrdiff_t>(row) * stride, stride);
    vectors.x.store(columns + row * sizeof(T));
    vectors.y.store(columns + row * sizeof(T) + block_bytes);
    vectors.z.store(columns + row * sizeof(T) + 2 * block_bytes);
  }
}

template <class T>
constexpr EntryPoints entry_points_in = {
    .lane_count = lane_count<T>,
    .transpose = transpose<T>,
    .intercept = solve_intercept<T>,
    .ballistic = solve_ballistic<T>,
    .bat_ball = solve_bat_ball<T>,
    .flight = solve_flight<T>,
    .crossing = solve_crossing<T>,
    .approach = solve_approach<T>,
    .select_target = solve_select_target<T>,
    .roots = solve_roots<T>,
};

}  // namespace

extern const IsaEntryPoints entry_points;
constinit const IsaEntryPoints entry_points = {entry_points_in<float>, entry_points_in<double>};

}  // namespace volley::VOLLEY_TARGET
