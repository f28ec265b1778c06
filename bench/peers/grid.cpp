#include "bench/peers/grid.hpp"

#include <algorithm>
#include <cmath>

#include "bench/peers/vec.hpp"

namespace volley::peers {
namespace {

/// Of 1/16 to 2, by factors of 2, this and 1/8 are the fastest on sweep/volleys and frame/battle.
constexpr float bodies_per_cell = 0.25F;
/// How far a gun looks first, in cells. 1 to 3 are about as fast.
constexpr float first_reach = 1.5F;

}  // namespace

void Grid::build(std::span<const Body> bodies, float radius) {
  const std::size_t count = bodies.size();
  Vec low = bodies[0].position;
  Vec high = low;
  float top_squared = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Body& body = bodies[i];
    low = {std::min(low.x, body.position.x), 0, std::min(low.z, body.position.z)};
    high = {std::max(high.x, body.position.x), 0, std::max(high.z, body.position.z)};
    top_squared = std::max(top_squared, dot(body.velocity, body.velocity));
  }
  const Vec size = high - low + Vec{radius, 0, radius} * 2;
  cell_side_ = std::sqrt(size.x * size.z * bodies_per_cell / static_cast<float>(count));
  per_side_ = 1 / cell_side_;
  origin_x_ = low.x;
  origin_z_ = low.z;
  width_ = static_cast<int>(size.x * per_side_) + 1;
  depth_ = static_cast<int>(size.z * per_side_) + 1;
  radius_ = radius;
  top_speed_ = std::sqrt(top_squared);

  // A counting sort.
  starts_.assign(static_cast<std::size_t>(width_) * depth_ + 1, 0);
  cell_of_.resize(count);
  entries_.resize(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec offset = (bodies[i].position - low) * per_side_;
    cell_of_[i] = static_cast<int>(offset.z) * width_ + static_cast<int>(offset.x);
    ++starts_[cell_of_[i]];
  }
  for (std::size_t cell = 1; cell < starts_.size(); ++cell) starts_[cell] += starts_[cell - 1];
  for (std::size_t i = count; i-- > 0;) {
    entries_[--starts_[cell_of_[i]]] = {bodies[i].position, bodies[i].velocity, bodies[i].team,
                                        static_cast<std::int32_t>(i)};
  }
}

inline Grid::Cells Grid::cells_over(float low_x, float high_x, float low_z, float high_z) const {
  const auto cell = [this](float offset, int count) {
    return std::min(std::max(static_cast<int>(offset * per_side_), 0), count - 1);
  };
  return {cell(low_x - origin_x_, width_), cell(high_x - origin_x_, width_),
          cell(low_z - origin_z_, depth_), cell(high_z - origin_z_, depth_)};
}

template <class Visit>
inline void Grid::each_in_row(int z, int first_x, int last_x, Visit visit) const {
  const std::uint32_t* row = starts_.data() + static_cast<std::ptrdiff_t>(z) * width_;
  for (std::uint32_t i = row[first_x], end = row[last_x + 1]; i < end; ++i) visit(entries_[i]);
}

inline Pick Grid::first_contact(const Body& shot, float max_time) const {
  const Vec from = shot.position;
  const Vec to = from + shot.velocity * max_time;
  const float stray = radius_ + top_speed_ * max_time;
  const Cells cells = cells_over(std::min(from.x, to.x) - stray, std::max(from.x, to.x) + stray,
                                 std::min(from.z, to.z) - stray, std::max(from.z, to.z) + stray);
  const Entry* first = nullptr;
  float first_time = never;
  const auto test = [&](const Entry& body) {
    const Vec offset = body.position - from;
    const Vec drift = body.velocity - shot.velocity;
    const float a = dot(drift, drift);
    const float half_b = dot(offset, drift);
    const float c = dot(offset, offset) - radius_ * radius_;
    const float discriminant = half_b * half_b - a * c;
    if (discriminant < 0 || (body.team & shot.enemies) == 0) return;
    const float time = c <= 0 ? 0 : c / (std::sqrt(discriminant) - half_b);
    if (time < 0 || time > max_time || time > first_time) return;
    if (time < first_time || body.index < first->index) first = &body;
    first_time = time;
  };
  for (int z = cells.first_z; z <= cells.last_z; ++z)
    each_in_row(z, cells.first_x, cells.last_x, test);
  if (first == nullptr) return {};
  const Vec outwards = from - first->position + (shot.velocity - first->velocity) * first_time;
  return {first->index, first_time > 0 ? Status::hit : Status::overlap, first_time,
          outwards * (1 / length(outwards))};
}

/// Tries the cells nearby, then as many more as could hold a sooner hit.
inline Pick Grid::soonest_hit(const Body& gun, float speed, float max_time) const {
  const Entry* best = nullptr;
  float best_time = max_time;
  const auto test = [&](const Entry& body) {
    const Vec offset = body.position - gun.position;
    const Vec drift = body.velocity - gun.velocity;
    const float half_b = dot(offset, drift);
    const float c = dot(offset, offset);
    const float time =
        c / (std::sqrt(half_b * half_b - (dot(drift, drift) - speed * speed) * c) - half_b);
    // Without a branch, which could not be predicted.
    const float times[] = {never, time};
    const float rank =
        times[static_cast<int>(time > 0) & static_cast<int>((body.team & gun.enemies) != 0)];
    const Entry* const bodies[] = {best, &body};
    best = bodies[rank < best_time];
    best_time = std::min(best_time, rank);
  };
  const auto around = [&](float reach) {
    const Vec& centre = gun.position;
    return cells_over(centre.x - reach, centre.x + reach, centre.z - reach, centre.z + reach);
  };

  const float closing = speed + top_speed_ + length(gun.velocity);
  float reach = first_reach * cell_side_;
  Cells tried = around(reach);
  for (int z = tried.first_z; z <= tried.last_z; ++z)
    each_in_row(z, tried.first_x, tried.last_x, test);
  while (reach < closing * best_time) {
    reach = std::min(2 * reach, closing * best_time);
    const Cells cells = around(reach);
    for (int z = cells.first_z; z <= cells.last_z; ++z) {
      if (z < tried.first_z || z > tried.last_z) {
        each_in_row(z, cells.first_x, cells.last_x, test);
      } else {
        each_in_row(z, cells.first_x, tried.first_x - 1, test);
        each_in_row(z, tried.last_x + 1, cells.last_x, test);
      }
    }
    tried = cells;
  }
  if (best == nullptr) return {};
  const Vec aim = best->position - gun.position + (best->velocity - gun.velocity) * best_time;
  return {best->index, Status::hit, best_time, aim * (1 / (speed * best_time))};
}

void Grid::first_contacts(std::span<const Body> shots, float max_time, Pick* picks) const {
  for (const Body& shot : shots) *picks++ = first_contact(shot, max_time);
}

void Grid::soonest_hits(std::span<const Body> guns, float speed, float max_time,
                        Pick* picks) const {
  for (const Body& gun : guns) *picks++ = soonest_hit(gun, speed, max_time);
}

}  // namespace volley::peers
