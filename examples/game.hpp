// What a game has of its own: a vector type, random numbers and a way to stop. Metres and seconds,
// with y up.
#pragma once

#include <volley/volley.hpp>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>

namespace game {

struct Vec3 {
  float x{}, y{}, z{};
};

inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(Vec3 a, float s) { return {a.x * s, a.y * s, a.z * s}; }
inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }
inline Vec3 unit(Vec3 a) { return a * (1 / length(a)); }

inline constexpr Vec3 up{0, 1, 0};
inline constexpr Vec3 gravity{0, -9.81F, 0};
inline constexpr float frame = 1.0F / 60;

struct Ball {
  Vec3 position, velocity, spin;
};

/// The standard's distributions differ between libraries; its engines do not.
inline float uniform(std::minstd_rand& random, float low, float high) {
  return low + (high - low) * static_cast<float>(random() % 65536) / 65536;
}

/// A bad call is a bug in the game. A bad row only has the status `invalid`.
inline void must(const volley::Result& result) {
  if (result) return;
  std::fprintf(stderr, "%s\n", result.message());
  std::exit(1);
}

}  // namespace game
