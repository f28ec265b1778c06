// bat_ball with a bat that turns at a constant rate about its pivot.
//
// In a frame that turns with the bat, the bat lies along x and only changes length, while the ball
// follows a spiral. Conservative advancement allows for the spiral's bend.
#include "math/trig.hpp"
#include "solve/bat_ball/outputs.hpp"
#include "solve/impact/spiral.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

/// x is the bat's direction in mid-frame, and the bat turns towards y.
template <class T>
struct Basis {
  Vec3<T> x, y;

  VOLLEY_INLINE Vec3<T> to_local(const Vec3<T>& v) const {
    return {dot(v, x), dot(v, y), dot(v, cross(x, y))};
  }
  VOLLEY_INLINE Vec3<T> to_world(const Vec3<T>& v) const {
    return x * v.x + y * v.y + cross(x, y) * v.z;
  }
};

template <class T>
VOLLEY_INLINE Vec3<T> about_z(const Rotation<T>& by, const Vec3<T>& v) {
  return {by.cosine * v.x - by.sine * v.y, by.sine * v.x + by.cosine * v.y, v.z};
}

template <class T>
VOLLEY_INLINE Vec3<T> z_cross(const Vec3<T>& v) {
  return {-v.y, v.x, 0};
}

template <class T>
struct RigidPath {
  static constexpr int touching = 24;
  static constexpr bool frame_turns = true;

  Vec3<T> ball;  // from the pivot at the start, in the Basis
  Vec3<T> ball_rate;
  Lanes<T> length;
  Lanes<T> length_rate;
  Lanes<T> turn;  // radians in the frame
  Lanes<T> pivot;

  VOLLEY_INLINE Spiral<T> spiral_at(Lanes<T> when) const {
    const Rotation<T> back = rotation_by(turn * (0.5 - when));
    return {about_z(back, ball + ball_rate * when), about_z(back, ball_rate), {0, 0, turn}, turn};
  }

  VOLLEY_INLINE Pose<T> pose_at(Lanes<T> when) const {
    const Spiral<T> spiral = spiral_at(when);
    const Vec3<T>& position = spiral.position;
    const Vec3<T>& drift = spiral.drift;
    const Lanes<T> length_now = length + length_rate * when;
    return {
        {position.x + pivot * length_now, position.y, position.z},
        {length_now, 0, 0},
        {drift.x + turn * position.y + pivot * length_rate, drift.y - turn * position.x, drift.z},
        {length_rate, 0, 0}};
  }

  /// The Coriolis and centrifugal terms, and the most that they change by.
  VOLLEY_INLINE Bent<T> bend_at(const Pose<T>& pose, Lanes<T> horizon) const {
    const Lanes<T> x = pose.ball.x - pivot * pose.axis.x;
    const Lanes<T> y = pose.ball.y;
    const Vec3<T> acceleration{turn * (2 * pose.ball_rate.y + turn * x),
                               turn * (turn * y - 2 * (pose.ball_rate.x - pivot * length_rate)), 0};
    const Lanes<T> drift = abs(ball_rate.x) + abs(ball_rate.y);
    return {acceleration, square(turn) * (3 * drift + turn * (abs(x) + abs(y) + drift * horizon)),
            horizon};
  }

  /// The ball's path is within `error` of the true one.
  VOLLEY_INLINE PoseAhead<T, spiral_degree<T>> pose_ahead(Lanes<T> when, Lanes<T> error,
                                                          Lanes<T> horizon) const {
    const Spiral<T> spiral = spiral_at(when);
    const Lanes<T> length_now = length + length_rate * when;
    PoseAhead<T, spiral_degree<T>> pose;
    spiral.expand(pose.ball);
    pose.ball.axes[0].c[0] += pivot * length_now;
    pose.ball.axes[0].c[1] += pivot * length_rate;
    pose.axis = straight_line<T>({length_now, 0, 0}, {length_rate, 0, 0});
    pose.horizon = spiral.time_within(error, horizon);
    return pose;
  }
};

template <class T>
struct Turn {
  Basis<T> basis;
  Lanes<T> angle;
  Mask<T> valid;
};

/// The shortest turn from one unit vector to another.
template <class T>
VOLLEY_INLINE Turn<T> turn_between(const Vec3<T>& from, const Vec3<T>& to) {
  constexpr double cosine_of_half_179_degrees = 0.008726535498373935;
  const Vec3<T> middle = (from + to) * 0.5;
  const Vec3<T> chord = (to - from) * 0.5;
  const Rotation<T> half{length(middle), length(chord)};

  // The two are at right angles but for rounding, which bends the shorter one more.
  const Mask<T> wide = half.sine > half.cosine;
  const Vec3<T> longer = select(wide, chord, middle) * (1 / max(half.sine, half.cosine));
  const Vec3<T> shorter = select(wide, middle, chord);
  Vec3<T> across = shorter - longer * dot(shorter, longer);
  across = across * (1 / length(across));
  const Mask<T> turns = half.sine > 4 * epsilon<T>;
  if (!all(turns)) across = select(turns, across, perpendicular_to(longer));
  return {{select(wide, across, longer), select(wide, longer, across)},
          select(turns, 2 * angle_of(half), 0),
          half.cosine >= cosine_of_half_179_degrees - 2 * epsilon<T>};
}

template <class T>
class RigidSwings {
 public:
  explicit RigidSwings(BatRows<T> rows) : rows_(rows) {}

  void solve() {
    find_scales(rows_, scales_, contacts_);
    enter_bat_frames();
    advancement_.run(contacts_);
    store_outputs();
  }

 private:
  /// The widest vectors' spills leave no room on the stack, so there a basis is found twice.
  static constexpr bool keeps_bases = sizeof(Lanes<T>) < 64;

  VOLLEY_NOINLINE void enter_bat_frames() {
    for (std::size_t row = 0; row < rows_.block.rows; row += lane_count<T>) enter_bat_frame(row);
  }
  VOLLEY_NOINLINE void store_outputs() const {
    for (std::size_t row = 0; row < rows_.block.rows; row += lane_count<T>) store_outputs(row);
  }

  // In the caller's units: scaling could round a very short bat to nothing.
  VOLLEY_INLINE Vec3<T> axis_from(std::size_t row) const {
    return load<"tip_from">(rows_, row) - load<"knob_from">(rows_, row);
  }
  VOLLEY_INLINE Vec3<T> axis_to(std::size_t row) const {
    return load<"tip_to">(rows_, row) - load<"knob_to">(rows_, row);
  }

  VOLLEY_INLINE static Vec3<T> direction_of(const Vec3<T>& axis) {
    return unit_or(axis, {not_a_number<T>, 0, 0});
  }

  VOLLEY_INLINE void enter_bat_frame(std::size_t row) {
    const Frame<T> frame = load_frame(rows_, row, scales_.load(row));
    prefetch_next_block(rows_, row);
    const Vec3<T> from = direction_of(axis_from(row));
    const Vec3<T> to = direction_of(axis_to(row));
    const Turn<T> turn = turn_between(from, to);
    const Statuses<T> status = contacts_.load(row).status.with(!turn.valid, Status::invalid);

    const Lanes<T> pivot = option<"pivot">(rows_);
    const Vec3<T> ball_from = frame.ball_from - frame.axis_from * pivot;
    const Vec3<T> ball_to = frame.ball_to - frame.axis_to * pivot;
    const Lanes<T> length = dot(frame.axis_from, from);
    advancement_.store(
        row, {{turn.basis.to_local(ball_from), turn.basis.to_local(ball_to - ball_from), length,
               dot(frame.axis_to, to) - length, turn.angle, pivot},
              frame.shape});
    advancement_.start(row, status.is(Status::miss), 0);
    angles_.store(row, turn.angle);
    if constexpr (keeps_bases) bases_.store(row, turn.basis);
    contacts_.store(row, &BatContact<T>::status, status);
  }

  VOLLEY_INLINE Basis<T> basis_of(std::size_t row) const {
    if constexpr (keeps_bases) {
      return bases_.load(row);
    } else {
      return turn_between(direction_of(axis_from(row)), direction_of(axis_to(row))).basis;
    }
  }

  VOLLEY_INLINE void store_outputs(std::size_t row) const {
    const Basis<T> basis = basis_of(row);
    const Lanes<T> angle = angles_.load(row);
    BatContact<T> contact = contacts_.load(row);
    const Rotation<T> turned = rotation_by(angle * (contact.when - 0.5));
    const Vec3<T> normal = about_z(turned, contact.normal * (1 / length(contact.normal)));
    contact.normal = basis.to_world(normal);
    store_contact(rows_, row, contact, scales_.load(row));
    if (!wants_motion(rows_)) return;

    const Lanes<T> pivot = option<"pivot">(rows_);
    const Vec3<T> from = axis_from(row);
    const Vec3<T> axis_rate = axis_to(row) - from;
    const Lanes<T> length_rate = length(axis_to(row)) - length(from);
    const Vec3<T> lever = Vec3<T>{turned.cosine, turned.sine, 0} * (contact.along - pivot);
    const Vec3<T> arm = lever * (length(from) + length_rate * contact.when) +
                        normal * bat_radius_at(rows_, row, contact.along);
    const Vec3<T> arm_rate = lever * length_rate + z_cross(arm) * angle;
    store_motion(rows_, row, contact,
                 (from + axis_rate * contact.when) * pivot + basis.to_world(arm),
                 axis_rate * pivot + basis.to_world(arm_rate));
  }

  const BatRows<T> rows_;
  Scratch<T> scales_;
  Scratch<T> angles_;
  std::conditional_t<keeps_bases, Table<T, Basis<T>>, char> bases_;
  Table<T, BatContact<T>> contacts_;
  ConservativeAdvancement<T, BatSwing<T, RigidPath<T>>> advancement_;
};

}  // namespace

template <class T>
void solve_rigid_swings(const Block& block) {
  RigidSwings<T>(BatRows<T>{block}).solve();
}

template Solve solve_rigid_swings<float>;
template Solve solve_rigid_swings<double>;

}  // namespace volley::VOLLEY_TARGET
