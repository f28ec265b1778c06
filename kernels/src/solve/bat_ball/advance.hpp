// The path that is right for any swing: safe steps until the gap closes or the frame ends.
#pragma once

#include "block/queue.hpp"
#include "solve/bat_ball/safe_step.hpp"

namespace volley::VOLLEY_TARGET {

/// Advances rows of a `Swing`, which has a `shape`, a `touching` distance in eps S, `pose_at(when)`
/// and `path_at(pose, reach)`; and if its `frame_turns`, the same two in a still frame.
template <class T, class Swing>
class Advance {
 public:
  Advance() {}  // NOLINT(modernize-use-equals-default): leaves the queues unset

  /// The queue's room serves as a table of swings until `add` overwrites it, which it does only up
  /// to the row that it is given.
  VOLLEY_INLINE void hold(std::size_t row, const Swing& swing) {
    pending_.store(row, {swing, 0, 0, 0});
  }
  VOLLEY_INLINE Swing held(std::size_t row) const { return pending_.load(row).swing; }

  /// The ball must be clear of the bat before `when`.
  VOLLEY_INLINE void add(Mask<T> mask, std::size_t row, const Swing& swing, Lanes<T> when) {
    pending_.push(mask, {swing, when, 1, row_numbers<T>(row)});
  }

  /// Writes the rows that touch, and leaves the misses alone.
  VOLLEY_NOINLINE void run(Table<T, Contact<T>>& contacts) {
    for (int round = 0; pending_.size() > 0; ++round) {
      const std::size_t size = pending_.size();
      pending_.clear();  // survivors are pushed behind the vector being read
      for (std::size_t at = 0; at < size; at += lane_count<T>) {
        step(pending_.load(at), row_numbers<T>(at) < static_cast<std::int32_t>(size), round);
      }
    }
    found_.seal();
    for (std::size_t at = 0; at < found_.size(); at += lane_count<T>) {
      Found found = found_.load(at);
      Vec3<T>& normal = found.contact.normal;
      normal = normal * (1 / length(normal));
      contacts.scatter(found.row, found.contact);
    }
  }

 private:
  /// Ordinary rows are done by then. The rest repay `best_step`.
  static constexpr int plain_rounds = 5;
  /// A row that needs more is reported invalid rather than guessed at.
  static constexpr int max_rounds = 1 << 17;

  struct Pending {
    Swing swing;
    Lanes<T> when;
    Lanes<T> reach;  // how far ahead the next step looks; its bounds tighten as this shrinks
    Lanes<T> row;
  };
  struct Found {
    Contact<T> contact;
    Lanes<T> row;
  };

  VOLLEY_INLINE void step(const Pending& row, Mask<T> live, int round) {
    const Shape<T>& shape = row.swing.shape;
    const Pose<T> pose = row.swing.pose_at(row.when);
    const Nearest<T> nearest = nearest_point(pose, shape);
    const Vec3<T> normal = supporting_normal(pose, shape, nearest);
    const Mask<T> touching = nearest.gap <= shape.scale * (Swing::touching * epsilon<T>);

    Contact<T> contact{row.when, nearest.along, nearest.gap, normal};
    const Mask<T> delicate = live & touching & (nearest.distance <= near_axis);
    if (any(delicate))
      contact.normal = select(delicate, surface_normal(pose.axis, shape.taper, nearest), normal);
    if (round == max_rounds) [[unlikely]] {
      contact.when = select(touching, row.when, not_a_number<T>);
      return found_.push(live, {contact, row.row});
    }
    found_.push(live & touching, {contact, row.row});
    if (!any(live & !touching)) return;

    const Lanes<T> remaining = 1 - row.when;
    const Lanes<T> reach = min(row.reach, remaining);
    const Lanes<T> step = round < plain_rounds
                              ? safe_step(pose, shape, {0, 1}, row.swing.path_at(pose, reach),
                                          normal, normal_turn(pose, shape, nearest), reach)
                              : best_step(row.swing, row.when, reach);
    // Nothing moves by the `touching` distance in a time of eps, so that much is always safe.
    const Lanes<T> stride = max(step, epsilon<T>);
    pending_.push(live & !touching & (stride < remaining),
                  {row.swing, row.when + stride, max(4 * stride, 0.75 * row.reach), row.row});
  }

  /// The longest of several safe steps, for a ball that lingers by the bat.
  VOLLEY_NOINLINE static Lanes<T> best_step(Swing swing, Lanes<T> when, Lanes<T> reach) {
    const Shape<T>& shape = swing.shape;
    const Pose<T> pose = swing.pose_at(when);
    const Nearest<T> nearest = nearest_point(pose, shape);
    const Vec3<T> normal = supporting_normal(pose, shape, nearest);
    const auto path = swing.path_at(pose, reach);
    const Stretch<T> stretch = stretch_in_reach(pose, shape, nearest, path, reach);
    const Lanes<T> turning =
        safe_step(pose, shape, stretch, path, normal, normal_turn(pose, shape, nearest), reach);
    const Lanes<T> step =
        max(turning, safe_step(pose, shape, stretch, path, normal, Vec3<T>::zero(), reach));
    if constexpr (Swing::frame_turns) {
      // A ball at rest against the pivot circles in that frame, but is easy in one that is still.
      const Pose<T> still = swing.in_still_frame(pose);
      return max(step, safe_step(still, shape, stretch, swing.still_path_at(pose, reach), normal,
                                 normal_turn(still, shape, nearest), reach));
    } else {
      return step;
    }
  }

  Queue<T, Pending> pending_;
  Queue<T, Found> found_;
};

}  // namespace volley::VOLLEY_TARGET
