// bat_ball with knob, tip and ball each on a straight line.
//
// Short passes over the block: rule out the balls that never enter the bat's cone, find when the
// others do, and measure the gap then. Those that are not yet touching, mostly beyond an end of the
// bat, advance from there in safe steps.
#include "solve/bat/advance.hpp"
#include "solve/bat/cone.hpp"
#include "solve/bat/outputs.hpp"
#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

template <class T>
struct LinearSwing {
  static constexpr int touching = 8;

  Pose<T> start;
  Shape<T> shape;

  VOLLEY_INLINE Pose<T> pose_at(Lanes<T> when) const {
    return {start.ball + start.ball_rate * when, start.axis + start.axis_rate * when,
            start.ball_rate, start.axis_rate};
  }
  VOLLEY_INLINE Straight<T> path_at(const Pose<T>& /*pose*/, Lanes<T> /*reach*/) const {
    return {};
  }
};

template <class T>
class LinearBlock {
 public:
  explicit LinearBlock(BatRows<T> rows) : rows_(rows), size_(rows.block.rows) {}

  void solve() {
    set_up();
    find_cone_entries();
    measure_gaps();
    advance_.run(contacts_);
    store_outputs();
  }

 private:
  /// Each step squares the error; a row that is not there by then goes on to the safe steps.
  static constexpr int cone_steps = sizeof(T) == sizeof(float) ? 4 : 5;

  VOLLEY_NOINLINE void set_up() {
    for (std::size_t row = 0; row < size_; row += lane_count<T>) {
      const Frame<T> frame = load_frame(rows_, row);
      swings_.store(row, {{frame.ball_from, frame.axis_from, frame.ball_to - frame.ball_from,
                           frame.axis_to - frame.axis_from},
                          frame.shape});
      per_length_.store(row, frame.per_length);
      const ConeQuartic<T> quartic = cone_quartic(frame);
      const Mask<T> candidate = frame.valid & !stays_outside(quartic);
      valid_[row / lane_count<T>] = frame.valid;
      candidates_[row / lane_count<T>] = candidate;
      quartics_.push(candidate, quartic);
    }
  }

  VOLLEY_NOINLINE void find_cone_entries() {
    quartics_.seal();
    const std::size_t size = quartics_.size();
    for (std::size_t at = 0; at < size; at += lane_count<T>)
      entries_.store(at, approach_cone(quartics_.load(at), Lanes<T>(-1)));
    for (int step = 1; step < cone_steps; ++step) {
      for (std::size_t at = 0; at < size; at += lane_count<T>)
        entries_.store(at, approach_cone(quartics_.load(at), entries_.load(at)));
    }
    entries_.store(size, 1);  // so that unpacking reads nothing unset
  }

  VOLLEY_NOINLINE void measure_gaps() {
    std::size_t at = 0;
    for (std::size_t row = 0; row < size_; row += lane_count<T>) {
      const Chosen<T> candidates(candidates_[row / lane_count<T>]);
      const Lanes<T> when = 0.5 + 0.5 * candidates.unpack(entries_.load(at), 1);
      at += candidates.count();
      const Lanes<T> no_contact = select(valid_[row / lane_count<T>], infinity<T>, not_a_number<T>);
      const Mask<T> enters = when < 1;
      if (!any(enters)) {
        contacts_.store(row, {no_contact, 0, 0, Vec3<T>::zero()});
        continue;
      }
      const LinearSwing<T> swing = swings_.load(row);
      const Nearest<T> nearest = nearest_point(swing.pose_at(when), swing.shape);
      // The safe steps take more care over the normal of a thin bat.
      const Mask<T> settled = enters &
                              (nearest.gap <= swing.shape.scale * (swing.touching * epsilon<T>)) &
                              (nearest.distance > 0x1p-6);
      contacts_.store(row, {select(settled, when, no_contact), nearest.along, nearest.gap,
                            nearest.offset * (1 / nearest.distance)});
      advance_.add(enters & !settled, row, swing, when);
    }
  }

  VOLLEY_NOINLINE void store_outputs() const {
    for (std::size_t row = 0; row < size_; row += lane_count<T>) {
      const Contact<T> contact = contacts_.load(row);
      store_contact(rows_, row, contact, per_length_.load(row));
      if (!wants_motion(rows_)) continue;
      const Pose<T> pose = swings_.load(row).pose_at(contact.when);
      const Lanes<T> along = contact.along / per_length_.load(row);
      store_motion(rows_, row, contact,
                   pose.axis * along + contact.normal * bat_radius_at(rows_, row, contact.along),
                   pose.axis_rate * along);
    }
  }

  const BatRows<T> rows_;
  const std::size_t size_;
  Mask<T> valid_[block_rows<T> / lane_count<T>];
  Mask<T> candidates_[block_rows<T> / lane_count<T>];
  Scratch<T> per_length_;
  Table<T, LinearSwing<T>> swings_;
  Queue<T, ConeQuartic<T>> quartics_;
  Scratch<T> entries_;  // in the order of `quartics_`
  Table<T, Contact<T>> contacts_;
  Advance<T, LinearSwing<T>> advance_;
};

// Not inlined, so that a rigid call does not carry this one's scratch on its stack.
template <class T>
VOLLEY_NOINLINE void solve_linear(BatRows<T> rows) {
  LinearBlock<T>(rows).solve();
}

}  // namespace

template <class T>
void solve_bat_ball(const Block& block) {
  const BatRows<T> rows{block};
  if (option<"motion">(rows) == VOLLEY_MOTION_RIGID) return solve_bat_ball_rigid<T>(block);
  solve_linear(rows);
}

template Solve solve_bat_ball<float>;
template Solve solve_bat_ball<double>;

}  // namespace volley::VOLLEY_TARGET
