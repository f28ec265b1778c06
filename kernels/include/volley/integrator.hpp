#pragma once

#include <cstdint>

#include <volley/volley.h>

namespace volley {

/// How a body under gravity and drag moves: by the exact law, or as an engine steps it.
enum class Integrator : std::uint64_t {
  exact = VOLLEY_INTEGRATOR_EXACT,
  physx = VOLLEY_INTEGRATOR_PHYSX,  // also Jolt and Unity 3D
  godot = VOLLEY_INTEGRATOR_GODOT,
  box2d_2 = VOLLEY_INTEGRATOR_BOX2D_2,  // also Unity 2D
  box2d_3 = VOLLEY_INTEGRATOR_BOX2D_3,  // `step` is the sub-step
  bullet_physics = VOLLEY_INTEGRATOR_BULLET_PHYSICS,
};

}  // namespace volley
