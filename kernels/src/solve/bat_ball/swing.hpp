// What the two motions have in common, as ConservativeAdvancement sees a swing.
#pragma once

#include "solve/bat_ball/lingering.hpp"
#include "solve/bat_ball/separating_plane.hpp"
#include "solve/impact/advancement.hpp"

namespace volley::VOLLEY_TARGET {

/// A row's answer, in the frame and the units of its poses. Without a contact, only its status.
template <class T>
struct BatContact {
  Statuses<T> status;
  Lanes<T> when;
  Lanes<T> along;
  Lanes<T> gap;
  Vec3<T> normal;  // in a frame that turns, it is made a unit vector only on the way out
};

/// A `Path` gives `pose_at(when)`, `bend_at(pose, horizon)`, `pose_ahead(when, error, horizon)`,
/// the `touching` gap in eps S, and whether its `frame_turns`.
template <class T, class Path>
struct BatSwing {
  using Contact = BatContact<T>;

  struct Separation {
    Pose<T> pose;
    Nearest<T> nearest;
    Vec3<T> normal;  // of the separating plane

    VOLLEY_INLINE Lanes<T> gap() const { return nearest.gap; }
  };

  Path path;
  Shape<T> shape;

  VOLLEY_INLINE Lanes<T> touching_gap() const {
    return shape.scale * (Path::touching * epsilon<T>);
  }

  VOLLEY_INLINE Separation separation_at(Lanes<T> when) const {
    const Pose<T> pose = path.pose_at(when);
    const Nearest<T> nearest = nearest_point(pose, shape);
    return {pose, nearest, supporting_normal(pose, shape, nearest)};
  }

  VOLLEY_INLINE Contact contact(const Separation& at, Lanes<T> when, Mask<T> lanes) const {
    Vec3<T> normal = at.normal;
    const Mask<T> delicate = lanes & (at.nearest.distance <= near_axis);
    if (any(delicate)) {
      // Multiplying by 1 makes new values. Given a member, GCC keeps its whole struct on the stack.
      const Nearest<T>& nearest = at.nearest;
      const Vec3<T> mended = surface_normal<T>(
          at.pose.axis * 1, shape.taper * 1,
          {nearest.along * 1, nearest.offset * 1, nearest.distance * 1, nearest.gap * 1});
      normal = select(delicate, mended, normal);
    }
    if constexpr (!Path::frame_turns) normal = normal * (1 / length(normal));
    return {hit_or_overlap(when, at.gap()), when, at.nearest.along, at.gap(), normal};
  }

  VOLLEY_INLINE Lanes<T> safe_step(const Separation& at, Lanes<T> horizon) const {
    return time_separated(at.pose, shape, path.bend_at(at.pose, horizon), at.normal,
                          normal_turn(at.pose, shape, at.nearest), horizon);
  }

  VOLLEY_INLINE Lanes<T> lingering_step(Lanes<T> when, Lanes<T> gap, Lanes<T> horizon) const {
    const Lanes<T> margin = gap * 0x1p-4;
    return time_clear(path.pose_ahead(when, margin, horizon), shape.radius + margin,
                      shape.taper * 1);
  }
};

/// The solves behind the screen, one for each motion.
template <class T>
void solve_linear_swings(const Block& block);
template <class T>
void solve_rigid_swings(const Block& block);

}  // namespace volley::VOLLEY_TARGET
