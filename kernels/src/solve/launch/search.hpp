// What the search in air keeps for each row.
#pragma once

#include "block/table.hpp"
#include "math/tick.hpp"
#include "solve/launch/scan.hpp"
#include "solve/launch/trial.hpp"

namespace volley::VOLLEY_TARGET::throwing {

/// How the aim of a scan is getting on at its present time.
template <class T>
struct Aiming {
  Vec3<T> last_push;  // what the trial before lacked, if it had about this time
  Lanes<T> setbacks;  // trials that were hardly better than the one before

  static constexpr int most_setbacks = 6;
};

template <class T>
struct Search {
  Trial<T> trial;
  Scan<T> scan;
  Aiming<T> aiming;
};

/// The parts of a row, wherever they have been loaded.
template <class T>
struct AirRow {
  const AirLaw<T>& law;
  const Scene<T>& scene;
  Lanes<T> estimate;  // of the time
  const Search<T>& search;
};

/// The next trial, in the lanes that have not `ended`.
template <class T>
struct Sequel {
  Search<T> search;
  Mask<T> ended;
};

/// One table, so that repacking moves whole rows. Its parts are loaded one by one: compilers keep a
/// struct as large as a row on the stack.
template <class T, std::size_t Capacity>
class AirRows {
 public:
  struct Row {
    AirLaw<T> law;
    TickGains<T> tick;
    Scene<T> scene;
    Lanes<T> estimate;
    Search<T> search;
    Lanes<T> legs_left;
  };

  VOLLEY_INLINE AirLaw<T> law(std::size_t at) { return load<AirLaw<T>>(at, offsetof(Row, law)); }
  VOLLEY_INLINE TickGains<T> tick(std::size_t at) {
    return load<TickGains<T>>(at, offsetof(Row, tick));
  }
  VOLLEY_INLINE Scene<T> scene(std::size_t at) { return load<Scene<T>>(at, offsetof(Row, scene)); }
  VOLLEY_INLINE Lanes<T> estimate(std::size_t at) {
    return load<Lanes<T>>(at, offsetof(Row, estimate));
  }
  VOLLEY_INLINE Search<T> search(std::size_t at) {
    return load<Search<T>>(at, offsetof(Row, search));
  }
  VOLLEY_INLINE Lanes<T> legs_left(std::size_t at) {
    return load<Lanes<T>>(at, offsetof(Row, legs_left));
  }

  VOLLEY_INLINE void store_search(Mask<T> where, std::size_t at, const Search<T>& next) {
    using Parts = Table<T, Search<T>>;
#pragma GCC unroll 32
    for (std::size_t i = 0; i < Parts::width; ++i) {
      auto& column = table.column(offsetof(Row, search) / sizeof(Lanes<T>) + i);
      column.store(at, select(where, Parts::lanes_of(next, i), column.load(at)));
    }
  }

  Table<T, Row, Capacity> table;

 private:
  template <class Part>
  VOLLEY_INLINE Part load(std::size_t at, std::size_t offset) {
    using Parts = Table<T, Part>;
    Part part;
#pragma GCC unroll 32
    for (std::size_t i = 0; i < Parts::width; ++i)
      Parts::lanes_of(part, i) = table.column(offset / sizeof(Lanes<T>) + i).load(at);
    return part;
  }
};

}  // namespace volley::VOLLEY_TARGET::throwing
