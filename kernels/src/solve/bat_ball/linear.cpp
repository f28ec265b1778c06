// bat_ball with knob, tip and ball each on a straight line.
//
// Short passes over the block: rule out the balls that never enter the bat's cone, find when the
// others do, and measure the gap then. Those that are not yet touching, mostly beyond an end of the
// bat, advance from there in safe steps.
#include "solve/bat_ball/advance.hpp"
#include "solve/bat_ball/cone.hpp"
#include "solve/bat_ball/outputs.hpp"
#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

template <class T>
struct LinearSwing {
  static constexpr int touching = 8;
  static constexpr bool frame_turns = false;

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
    find_scales(rows_, scales_);
    find_candidates();
    find_cone_entries();
    measure_gaps();
    advance_.run(contacts_);
    store_outputs();
  }

 private:
  /// Each step squares the error; a row that is not there by then goes on to the safe steps.
  static constexpr int cone_steps = sizeof(T) == sizeof(float) ? 4 : 5;
  static constexpr std::size_t max_vectors = block_rows<T> / lane_count<T>;

  VOLLEY_NOINLINE void find_candidates() {
    for (std::size_t row = 0; row < size_; row += lane_count<T>) {
      const Frame<T> frame = load_frame(rows_, row, scales_.load(row));
      advance_.hold(row, {{frame.ball_from, frame.axis_from, frame.ball_to - frame.ball_from,
                           frame.axis_to - frame.axis_from},
                          frame.shape});
      quartics_.store(row, cone_quartic(frame));
      prefetch_next_block<1, 3>(rows_, row);
    }
    for (std::size_t row = 0; row < size_; row += lane_count<T>) {
      const ConeQuartic<T> quartic = quartics_.load(row);
      const Mask<T> candidate = (scales_.load(row) >= 0) & !stays_outside(quartic);
      candidates_[row / lane_count<T>] = candidate;
      quartics_.push(candidate, quartic);  // behind the vector being read
    }
    quartics_.seal();
  }

  VOLLEY_NOINLINE void find_cone_entries() {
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
    // A list of the vectors with work in them spares the later loops a branch that mispredicts.
    std::size_t busy_rows[max_vectors];
    std::size_t busy = 0;
    for (std::size_t row = 0, at = 0; row < size_; row += lane_count<T>) {
      const Chosen<T> candidates(candidates_[row / lane_count<T>]);
      const Lanes<T> when = 0.5 + 0.5 * candidates.unpack(entries_.load(at), 1);
      at += candidates.count();
      contacts_.store(row, {select(when < 1, when, infinity<T>), 0, 0, Vec3<T>::zero()});
      busy_rows[busy] = row;
      busy += any(when < 1) ? 1 : 0;
    }
    for (std::size_t i = 0; i < busy; ++i) {
      const std::size_t row = busy_rows[i];
      const LinearSwing<T> swing = advance_.held(row);
      const Lanes<T> when = contacts_.load(row).when;
      const Nearest<T> nearest = nearest_point(swing.pose_at(when), swing.shape);
      contacts_.store(row, {when, nearest.along, nearest.gap, nearest.offset});
      distances_.store(row, nearest.distance);
      prefetch_next_block<0, 3>(rows_, row);
    }
    for (std::size_t i = 0; i < busy; ++i) {
      const std::size_t row = busy_rows[i];
      const LinearSwing<T> swing = advance_.held(row);
      const Contact<T> contact = contacts_.load(row);
      const Lanes<T> distance = distances_.load(row);
      const Lanes<T> touching = swing.shape.scale * (swing.touching * epsilon<T>);
      // Should rounding have carried the entry too deep, start again from the beginning.
      const Mask<T> too_deep = (contact.gap < -2 * touching) & (contact.when > 0);
      // The safe steps take more care over the normal of a thin bat.
      const Mask<T> settled = (contact.gap <= touching) & !too_deep & (distance > near_axis);
      contacts_.store(row, {select(settled, contact.when, infinity<T>), contact.along, contact.gap,
                            contact.normal * (1 / distance)});
      advance_.add(touches(contact) & !settled, row, swing, select(too_deep, 0, contact.when));
    }
  }

  VOLLEY_NOINLINE void store_outputs() const {
    for (std::size_t row = 0; row < size_; row += lane_count<T>) {
      const Contact<T> contact = contacts_.load(row);
      store_contact(rows_, row, contact, scales_.load(row));
      prefetch_next_block<2, 3>(rows_, row);
      if (!wants_motion(rows_)) continue;
      const Frame<T> frame = load_offsets(rows_, row);
      const Vec3<T> axis_rate = frame.axis_to - frame.axis_from;
      const Vec3<T> on_axis = (frame.axis_from + axis_rate * contact.when) * contact.along;
      store_motion(rows_, row, contact,
                   on_axis + contact.normal * bat_radius_at(rows_, row, contact.along),
                   axis_rate * contact.along);
    }
  }

  const BatRows<T> rows_;
  const std::size_t size_;
  Mask<T> candidates_[max_vectors];
  Scratch<T> scales_;
  Queue<T, ConeQuartic<T>> quartics_;
  Scratch<T> entries_;  // in the order of `quartics_`
  Scratch<T> distances_;
  Table<T, Contact<T>> contacts_;
  Advance<T, LinearSwing<T>> advance_;
};

}  // namespace

template <class T>
void solve_bat_ball_linear(const Block& block) {
  LinearBlock<T>(BatRows<T>{block}).solve();
}

template Solve solve_bat_ball_linear<float>;
template Solve solve_bat_ball_linear<double>;

}  // namespace volley::VOLLEY_TARGET
