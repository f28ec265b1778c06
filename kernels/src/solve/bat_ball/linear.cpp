// bat_ball with knob, tip and ball each on a straight line.
//
// Most contacts are on the bat's side, where the time of impact is the first root of the cone
// quartic. Balls that do not touch then, mostly beyond an end of the bat, advance from there.
#include "block/queue.hpp"
#include "solve/bat_ball/cone_quartic.hpp"
#include "solve/bat_ball/outputs.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

template <class T>
struct LinearPath {
  static constexpr int touching = 8;
  static constexpr bool frame_turns = false;

  Pose<T> start;

  VOLLEY_INLINE Pose<T> pose_at(Lanes<T> when) const {
    return {start.ball + start.ball_rate * when, start.axis + start.axis_rate * when,
            start.ball_rate, start.axis_rate};
  }
  VOLLEY_INLINE Straight<T> bend_at(const Pose<T>& /*pose*/, Lanes<T> /*horizon*/) const {
    return {};
  }
  VOLLEY_INLINE PoseAhead<T, 1> pose_ahead(Lanes<T> when, Lanes<T> /*error*/,
                                           Lanes<T> horizon) const {
    const Pose<T> pose = pose_at(when);
    return {straight_line(pose.ball, pose.ball_rate), straight_line(pose.axis, pose.axis_rate),
            horizon};
  }
};

template <class T>
class LinearSwings {
 public:
  explicit LinearSwings(BatRows<T> rows) : rows_(rows), size_(rows.block.rows) {}

  void solve() {
    find_scales(rows_, scales_, contacts_);
    touch_at_cone_entries();
    advancement_.run(contacts_);
    store_outputs();
  }

 private:
  using Swing = BatSwing<T, LinearPath<T>>;
  using Contact = BatContact<T>;

  /// Each step squares the error; a row that is not there by then is left to the advancement.
  static constexpr int cone_steps = sizeof(T) == sizeof(float) ? 4 : 5;
  static constexpr std::size_t max_vectors = block_rows<T> / lane_count<T>;

  struct Cones {
    Queue<T, ConeQuartic<T>> quartics;
    Mask<T> candidates[max_vectors];
    Scratch<T> entries;  // in the order of `quartics`
  };

  VOLLEY_NOINLINE void touch_at_cone_entries() {
    Cones cones;
    form_cone_quartics(cones);
    drop_balls_outside_cone(cones);
    find_cone_entries(cones);
    measure_gaps_at_entry(cones);
  }

  VOLLEY_NOINLINE void form_cone_quartics(Cones& cones) {
    for (std::size_t row = 0; row < size_; row += lane_count<T>) {
      const Frame<T> frame = load_frame(rows_, row, scales_.load(row));
      const Pose<T> start{frame.ball_from, frame.axis_from, frame.ball_to - frame.ball_from,
                          frame.axis_to - frame.axis_from};
      advancement_.store(row, {{start}, frame.shape});
      cones.quartics.store(row, cone_quartic(frame));
      prefetch_next_block<1, 3>(rows_, row);
    }
  }

  VOLLEY_NOINLINE void drop_balls_outside_cone(Cones& cones) const {
    for (std::size_t row = 0; row < size_; row += lane_count<T>) {
      const ConeQuartic<T> quartic = cones.quartics.load(row);
      const Mask<T> valid = contacts_.load(row).status.is(Status::miss);
      const Mask<T> candidate = valid & !stays_outside(quartic);
      cones.candidates[row / lane_count<T>] = candidate;
      cones.quartics.push(candidate, quartic);  // behind the vector being read
    }
    cones.quartics.seal();
  }

  VOLLEY_NOINLINE static void find_cone_entries(Cones& cones) {
    const std::size_t size = cones.quartics.size();
    for (std::size_t at = 0; at < size; at += lane_count<T>)
      cones.entries.store(at, approach_cone(cones.quartics.load(at), Lanes<T>(-1)));
    for (int step = 1; step < cone_steps; ++step) {
      for (std::size_t at = 0; at < size; at += lane_count<T>)
        cones.entries.store(at, approach_cone(cones.quartics.load(at), cones.entries.load(at)));
    }
    cones.entries.store(size, 1);  // so that unpacking reads nothing unset
  }

  VOLLEY_NOINLINE void measure_gaps_at_entry(const Cones& cones) {
    Scratch<T> distances;
    Unfinished<T> entered;
    for (std::size_t row = 0, at = 0; row < size_; row += lane_count<T>) {
      const Chosen<T> candidates(cones.candidates[row / lane_count<T>]);
      const Lanes<T> when = 0.5 + 0.5 * candidates.unpack(cones.entries.load(at), 1);
      VOLLEY_ASSERT(all((when >= 0) & (when <= 1)));
      at += candidates.count();
      contacts_.store(row, &Contact::when, when);
      entered.add(row, when < 1);
    }
    entered.each([&](std::size_t row)
                     VOLLEY_INLINE_LAMBDA { distances.store(row, measure_gap(row)); });
    entered.each([&](std::size_t row)
                     VOLLEY_INLINE_LAMBDA { touch_or_advance(row, distances.load(row)); });
  }

  /// Returns the ball's distance from the axis.
  VOLLEY_INLINE Lanes<T> measure_gap(std::size_t row) {
    const Swing swing = advancement_.swing(row);
    const Nearest<T> nearest =
        nearest_point(swing.path.pose_at(contacts_.load(row).when), swing.shape);
    contacts_.store(row, &Contact::along, nearest.along);
    contacts_.store(row, &Contact::gap, nearest.gap);
    contacts_.store(row, &Contact::normal, nearest.offset);
    prefetch_next_block<0, 3>(rows_, row);
    return nearest.distance;
  }

  VOLLEY_INLINE void touch_or_advance(std::size_t row, Lanes<T> distance) {
    const Contact entry = contacts_.load(row);
    const Mask<T> entered = entry.when < 1;
    const Lanes<T> touching_gap = advancement_.swing(row).touching_gap();
    // Should rounding have carried the entry too deep, start again from the beginning.
    const Mask<T> too_deep = (entry.gap < -2 * touching_gap) & (entry.when > 0);
    // The advancement takes more care over the normal of a thin bat.
    const Mask<T> touching =
        entered & (entry.gap <= touching_gap) & !too_deep & (distance > near_axis);
    contacts_.store(row, &Contact::status,
                    entry.status.with(touching, hit_or_overlap(entry.when, entry.gap)));
    contacts_.store(row, &Contact::normal, entry.normal * (1 / distance));
    advancement_.start(row, entered & !touching, select(too_deep, 0, entry.when));
  }

  VOLLEY_NOINLINE void store_outputs() const {
    for (std::size_t row = 0; row < size_; row += lane_count<T>) {
      const Contact contact = contacts_.load(row);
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
  Scratch<T> scales_;
  Table<T, Contact> contacts_;
  ConservativeAdvancement<T, Swing> advancement_;
};

}  // namespace

template <class T>
void solve_linear_swings(const Block& block) {
  LinearSwings<T>(BatRows<T>{block}).solve();
}

template Solve solve_linear_swings<float>;
template Solve solve_linear_swings<double>;

}  // namespace volley::VOLLEY_TARGET
