// bat_ball: the first contact of a ball and a swung bat. docs/bat_ball.md derives each stage.
//
//   1. A bounding sphere screens out the balls that are nowhere near the bat.       (here)
//   2. In a linear swing, a quartic tells when the ball enters the bat's cone.      linear.cpp
//   3. What is left finds its time of impact by conservative advancement,           impact/
//      in steps for which a separating plane keeps the ball from the bat.
#include <volley/bat_ball.hpp>

#include "block/screen.hpp"
#include "solve/bat_ball/frame.hpp"
#include "solve/impact/bounding_sphere.hpp"
#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

/// Valid rows whose ball stays clear of a sphere that holds the bat. The sphere's centre is the
/// point at `centre` on the axis, which must move on a straight line.
template <Motion Kind, class T>
VOLLEY_INLINE Mask<T> misses_bounding_sphere(BatRows<T> rows, std::size_t row, Lanes<T> centre) {
  const Frame<T> frame = load_offsets(rows, row);
  const Vec3<T> from = frame.ball_from - frame.axis_from * centre;
  const Vec3<T> to = frame.ball_to - frame.axis_to * centre;
  const Lanes<T> squares[] = {length_squared(from), length_squared(to),
                              length_squared(frame.axis_from), length_squared(frame.axis_to)};
  const Lanes<T> total = (squares[0] + squares[1]) + (squares[2] + squares[3]);
  const Lanes<T> radius =
      max(centre, 1 - centre) * sqrt(max(squares[2], squares[3])) + largest_radius(rows, row);
  Mask<T> far = passes_outside_sphere(from, to, radius, total);
  // The solve sums offsets from the knob, which are up to three times these.
  far &= is_in_range(rows, row, total, straight_sizes<T>.high / 4);
  if constexpr (Kind == Motion::rigid)
    far &= dot(frame.axis_from, frame.axis_to) > total * 0x1p-20;  // a valid turn
  return far;
}

template <Motion Kind, class T>
VOLLEY_INLINE void screen_and_solve(BatRows<T> rows, T centre, Solve* solve_near) {
  Screen<T, schema::bat_ball>::solve(
      rows.block,
      [=](std::size_t row)
          VOLLEY_INLINE_LAMBDA { return misses_bounding_sphere<Kind, T>(rows, row, centre); },
      solve_near);
}

}  // namespace

template <class T>
void solve_bat_ball(const Block& block) {
  const BatRows<T> rows{block};
  if (option<"motion">(rows) == Motion::rigid) {
    screen_and_solve<Motion::rigid>(rows, option<"pivot">(rows), solve_rigid_swings<T>);
  } else {
    screen_and_solve<Motion::linear>(rows, T{0.5}, solve_linear_swings<T>);
  }
}

template Solve solve_bat_ball<float>;
template Solve solve_bat_ball<double>;

}  // namespace volley::VOLLEY_TARGET
