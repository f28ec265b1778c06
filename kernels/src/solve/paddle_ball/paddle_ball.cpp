// paddle_ball: the first contact of a ball and a turning paddle. docs/paddle_ball.md derives it.
//
// A bounding sphere screens out the balls that are nowhere near. The others are seen from the
// paddle, and find their time of impact by conservative advancement.
#include "block/screen.hpp"
#include "solve/impact/bounding_sphere.hpp"
#include "solve/paddle_ball/rows.hpp"
#include "solve/paddle_ball/swing.hpp"
#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

/// The radius about the paddle's centre outside which the ball's centre is clear.
template <class T>
VOLLEY_INLINE Lanes<T> bounding_radius(PaddleRows<T> rows, std::size_t row) {
  return length(load<"half_size">(rows, row)) + load<"ball_radius">(rows, row);
}

template <class T>
VOLLEY_INLINE Mask<T> misses_bounding_sphere(PaddleRows<T> rows, std::size_t row) {
  const BallOffsets<T> ball = load_ball_offsets(rows, row);
  const Lanes<T> squares = length_squared(ball.from) + length_squared(ball.to);
  return passes_outside_sphere(ball.from, ball.to, bounding_radius(rows, row), squares) &
         is_in_range(rows, row, ball);
}

template <class T>
class PaddleSwings {
 public:
  explicit PaddleSwings(PaddleRows<T> rows) : rows_(rows), size_(rows.block.rows) {}

  void solve() {
    find_turns();
    enter_paddle_frame();
    advancement_.run(contacts_);
    store_outputs();
  }

 private:
  using Swing = PaddleSwing<T>;
  using Contact = typename Swing::Contact;

  VOLLEY_INLINE Quaternion<T> start_rotation(std::size_t row) const {
    return load_rotation<"rotation_from">(rows_, row).scaled();
  }

  VOLLEY_NOINLINE void find_turns() {
    for (std::size_t row = 0; row < size_; row += lane_count<T>) {
      turns_.store(row, shortest_turn(start_rotation(row),
                                      load_rotation<"rotation_to">(rows_, row).scaled()));
      prefetch_next_block<0, 2>(rows_, row);
    }
  }

  VOLLEY_NOINLINE void enter_paddle_frame() {
    for (std::size_t row = 0; row < size_; row += lane_count<T>) {
      const BallOffsets<T> ball = load_ball_offsets(rows_, row);
      const Lanes<T> scale = sqrt(max(length_squared(ball.from), length_squared(ball.to))) +
                             bounding_radius(rows_, row);
      const Mask<T> valid = is_in_range(rows_, row, ball) & is_scale_valid(row, ball, scale);
      const Lanes<T> per_length = safe_scale(scale);
      const Quaternion<T> to_paddle = start_rotation(row).conjugate();
      const Lanes<T> weight = 2 / to_paddle.norm();
      Swing swing{to_paddle.rotate(ball.from * per_length, weight),
                  to_paddle.rotate((ball.to - ball.from) * per_length, weight),
                  turns_.load(row),
                  0,
                  load_shape(rows_, row, per_length),
                  load<"ball_radius">(rows_, row) * per_length,
                  scale * per_length};
      swing.jerk = swing.greatest_jerk();
      advancement_.store(row, swing);
      advancement_.start(row, valid, 0);
      per_lengths_.store(row, per_length);
      contacts_.store(row, {miss_or_invalid(valid), 0, Vec3<T>::zero()});
      prefetch_next_block<1, 2>(rows_, row);
    }
  }

  /// A scale may be 0, but not so small that its squares lose their digits.
  VOLLEY_INLINE Mask<T> is_scale_valid(std::size_t row, const BallOffsets<T>& ball,
                                       Lanes<T> scale) const {
    const Mask<T> large_enough = scale >= straight_sizes<T>.low;
    if (all(large_enough)) return large_enough;
    const Lanes<T> extent = sum_of_magnitudes(ball.from) + sum_of_magnitudes(ball.to) +
                            sum_of_magnitudes(load<"half_size">(rows_, row));
    return large_enough | (scale + extent == 0);
  }

  VOLLEY_NOINLINE void store_outputs() const {
    for (std::size_t row = 0; row < size_; row += lane_count<T>)
      store_contact(row, contacts_.load(row));
  }

  VOLLEY_INLINE void store_contact(std::size_t row, const Contact& contact) const {
    const Mask<T> touch = is_contact(contact.status);
    const auto if_touching = [&](const Vec3<T>& v)
                                 VOLLEY_INLINE_LAMBDA { return select(touch, v, Vec3<T>::zero()); };
    const Lanes<T> per_length = per_lengths_.load(row);
    // Adding 0 clears the sign of a zero, which negating a quaternion could change.
    const Vec3<T> ball = contact.ball + Vec3<T>::zero();
    const SurfaceNormal<T> surface =
        surface_normal(load_shape(rows_, row, per_length), ball, is_planar(rows_, row));
    const PaddleTurn<T> turn = turns_.load(row);
    const Quaternion<T> to_world = start_rotation(row) * turn.until(contact.when);
    const Lanes<T> weight = 2 / to_world.norm();
    const Vec3<T> normal = to_world.rotate(surface.normal, weight);
    const Lanes<T> duration = load<"duration">(rows_, row);
    VOLLEY_ASSERT_WHERE(touch, (contact.when >= 0) & (contact.when <= 1));
    VOLLEY_ASSERT_WHERE(touch, abs(length_squared(normal) - 1) <= 16 * epsilon<T>);
    store_status(rows_, row, contact.status);
    store<"time">(rows_, row, select(touch, contact.when * duration, infinity<T>));
    store<"normal">(rows_, row, if_touching(normal));
    if (!is_wanted<"point", "local_point", "depth", "paddle_velocity", "closing_speed">(rows_))
      return;

    const Lanes<T> unit = 1 / per_length;
    const Vec3<T> local = within_half_size(row, (ball - surface.normal * surface.distance) * unit);
    const Lanes<T> depth = max(load<"ball_radius">(rows_, row) - surface.distance * unit, 0);
    const Vec3<T> centre = load<"paddle_from">(rows_, row);
    const Vec3<T> travel = load<"paddle_to">(rows_, row) - centre;
    const Vec3<T> swept = to_world.rotate(cross(turn.spin(), local), weight);
    const BallOffsets<T> offsets = load_ball_offsets(rows_, row);
    const Lanes<T> per_time = 1 / duration;
    store<"local_point">(rows_, row, if_touching(local));
    store<"depth">(rows_, row, select(contact.status.is(Status::overlap), depth, 0));
    store<"point">(rows_, row,
                   if_touching(centre + (travel * contact.when + to_world.rotate(local, weight))));
    store<"paddle_velocity">(rows_, row, if_touching((travel + swept) * per_time));
    store<"closing_speed">(
        rows_, row, select(touch, dot(swept - (offsets.to - offsets.from), normal) * per_time, 0));
  }

  /// So that rounding never puts a contact off the paddle.
  VOLLEY_INLINE Vec3<T> within_half_size(std::size_t row, const Vec3<T>& point) const {
    const Vec3<T> half = load<"half_size">(rows_, row);
    return {clamp(point.x, -half.x, half.x), clamp(point.y, -half.y, half.y),
            clamp(point.z, -half.z, half.z)};
  }

  const PaddleRows<T> rows_;
  const std::size_t size_;
  Scratch<T> per_lengths_;
  Table<T, PaddleTurn<T>> turns_;
  Table<T, Contact> contacts_;
  ConservativeAdvancement<T, Swing> advancement_;
};

template <class T>
VOLLEY_NOINLINE void solve_near_rows(const Block& block) {
  PaddleSwings<T>(PaddleRows<T>{block}).solve();
}

}  // namespace

template <class T>
void solve_paddle_ball(const Block& block) {
  const PaddleRows<T> rows{block};
  Screen<T, schema::paddle_ball>::solve(
      block,
      [=](std::size_t row) VOLLEY_INLINE_LAMBDA { return misses_bounding_sphere(rows, row); },
      solve_near_rows<T>);
}

template Solve solve_paddle_ball<float>;
template Solve solve_paddle_ball<double>;

}  // namespace volley::VOLLEY_TARGET
