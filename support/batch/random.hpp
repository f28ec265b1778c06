// Seeded numbers that are the same on every machine: only + - * / and sqrt, never libm.
#pragma once

#include <cmath>
#include <cstdint>

namespace volley::support {

/// A point or vector in double, for making rows.
struct Point {
  double x{}, y{}, z{};

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Point operator-(Point a) { return {-a.x, -a.y, -a.z}; }
  friend Point operator*(Point a, double s) { return {a.x * s, a.y * s, a.z * s}; }
  friend Point operator*(double s, Point a) { return a * s; }
  friend Point operator/(Point a, double s) { return {a.x / s, a.y / s, a.z / s}; }
};

inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline double length(Point a) { return std::sqrt(dot(a, a)); }
inline Point unit(Point a) { return a / length(a); }
inline Point cross(Point a, Point b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// `from` turned towards `towards`, which is perpendicular to it and as long. Up to 180 degrees.
inline Point turned(Point from, Point towards, double degrees) {
  const double angle = degrees * (3.14159265358979323846 / 180);
  double cosine = 1;
  double sine_over_angle = 1;
  for (int n = 30; n > 0; n -= 2) {
    cosine = 1 - cosine * angle * angle / (n * (n - 1));
    sine_over_angle = 1 - sine_over_angle * angle * angle / (n * (n + 1));
  }
  return from * cosine + towards * (sine_over_angle * angle);
}

/// SplitMix64. Draw once per statement or inside braces: compilers order operands differently.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t bits() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31U);
  }
  std::uint64_t below(std::uint64_t end) { return bits() % end; }
  double uniform(double low = 0, double high = 1) {
    return low + (high - low) * (static_cast<double>(bits() >> 11U) * 0x1p-53);
  }
  bool chance(double probability) { return uniform() < probability; }
  double sign() { return chance(0.5) ? 1 : -1; }

  /// Spread evenly over the orders of magnitude from `low` to `high`, both above 0.
  double log_uniform(double low, double high) {
    for (int halving = 0; halving < 12; ++halving) {
      (chance(0.5) ? low : high) = std::sqrt(low) * std::sqrt(high);
    }
    return uniform(low, high);
  }

  Point in_cube(double half_side) {
    return Point{uniform(-1, 1), uniform(-1, 1), uniform(-1, 1)} * half_side;
  }
  Point within(double radius) {
    for (;;) {
      const Point point = in_cube(1);
      if (dot(point, point) <= 1) return point * radius;
    }
  }
  Point direction() { return unit(within(1)); }
  /// A unit vector at right angles to `axis`, which is not zero.
  Point perpendicular(Point axis) { return unit(cross(unit(axis), direction())); }

 private:
  std::uint64_t state_;
};

}  // namespace volley::support
