// The one loop for rows that need more work: step them all, retire those that are done, and repack
// the rest when that frees whole vectors.
//
// A round visits the vectors one after another, so their waits overlap. A loop on one vector would
// wait for each of its square roots in turn.
#pragma once

#include "block/table.hpp"
#include "lanes/integers.hpp"
#include "lanes/pack.hpp"
#include "lanes/search.hpp"

namespace volley::VOLLEY_TARGET {

/// One vector of unfinished rows, as a step sees it.
template <class T>
class Slot {
 public:
  VOLLEY_INLINE Slot(std::size_t place, Mask<T> lanes, int number, const Scratch<T>* moved_rows)
      : at(place), open(lanes), round(number), moved_rows_(moved_rows) {}

  /// Writes the `done` lanes of `answer` to their own rows, wherever repacking has moved them.
  template <class Answer, std::size_t Capacity>
  VOLLEY_INLINE void retire(Mask<T> done, Table<T, Answer, Capacity>& answers,
                            const std::type_identity_t<Answer>& answer) const {
    constexpr std::size_t width = sizeof(Answer) / sizeof(Lanes<T>);
    if (moved_rows_ == nullptr) {
      all(done) ? answers.store(at, answer) : answers.store_where(done, at, answer);
    } else if (any(done)) {
      std::int32_t rows[lane_count<T>];
      T values[width][lane_count<T>];
      store_int32(rows, moved_rows_->load(at));
#pragma GCC unroll 16
      for (std::size_t i = 0; i < width; ++i) answers.lanes_of(answer, i).store(values[i]);
      for (unsigned lanes = bits(done); lanes != 0; lanes &= lanes - 1) {
        const unsigned lane = lowest_bit(lanes);
#pragma GCC unroll 16
        for (std::size_t i = 0; i < width; ++i)
          answers.column(i).values[rows[lane]] = values[i][lane];
      }
    }
  }

  std::size_t at;  // where its states are now
  Mask<T> open;    // the other lanes hold anything
  int round;       // how many steps each of its rows has had

 private:
  const Scratch<T>* moved_rows_;
};

/// A solve keeps each row's state in a Table, and `add`s the rows that are not done.
template <class T>
class Unfinished {
 public:
  Unfinished() {}  // NOLINT(modernize-use-equals-default): the entries start unset

  VOLLEY_INLINE bool empty() const { return size_ == 0; }

  /// At most once for each vector, in the order of the rows.
  VOLLEY_INLINE void add(std::size_t row, Mask<T> open) {
    places_[size_] = static_cast<std::uint16_t>(row);
    open_[size_] = open;
    size_ += any(open) ? 1 : 0;
  }

  /// Calls `visit(at)` for each vector with an unfinished row: one pass of a step that has several.
  template <class Visit>
  VOLLEY_INLINE void each(Visit visit) const {
    for (std::size_t i = 0; i < size_; ++i) visit(std::size_t{places_[i]});
  }

  /// The same with `visit(at, open)`.
  template <class Visit>
  VOLLEY_INLINE void each_open(Visit visit) const {
    for (std::size_t i = 0; i < size_; ++i) visit(std::size_t{places_[i]}, open_[i]);
  }

  /// Runs rounds until no row is left. Each calls `prepare()`, which may make passes with `each`,
  /// and then `step(slot)`, which retires the lanes that are done and returns those that go on. It
  /// must let none go on for ever.
  ///
  /// Repacking moves the rows within `states` and no other table, so only `states` may be read at
  /// `slot.at` or carried from round to round. It happens when it frees one vector in `Thrift`:
  /// the dearer a step, the larger that should be.
  template <std::size_t Thrift = 2, class State, std::size_t Capacity, class Prepare, class Step>
  VOLLEY_INLINE void run(Table<T, State, Capacity>& states, Prepare prepare, Step step) {
    for (int round = 0; size_ > 0; ++round) {
      if (lanes > 1 && size_ > 1 && freed_by_repacking() * Thrift >= size_)
        repack(&states.column(0), states.width);
      prepare();
      step_all(step, round);
    }
  }

  template <std::size_t Thrift = 2, class State, std::size_t Capacity, class Step>
  VOLLEY_INLINE void run(Table<T, State, Capacity>& states, Step step) {
    run<Thrift>(
        states, [] {}, step);
  }

  /// The same without repacking, so that a step may use any column or table at `slot.at`.
  template <class Prepare, class Step>
  VOLLEY_INLINE void run_in_place(Prepare prepare, Step step) {
    for (int round = 0; size_ > 0; ++round) {
      prepare();
      step_all(step, round);
    }
  }

  template <class Step>
  VOLLEY_INLINE void run_in_place(Step step) {
    run_in_place([] {}, step);
  }

 private:
  static constexpr std::size_t lanes = lane_count<T>;
  static constexpr std::size_t capacity = block_rows<T> / lanes;

  template <class Step>
  VOLLEY_INLINE void step_all(Step& step, int round) {
    const std::size_t count = size_;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint16_t place = places_[i];
      const Mask<T> open = step(Slot<T>(place, open_[i], round, moved_ ? &rows_ : nullptr));
      places_[kept] = place;
      open_[kept] = open;
      kept += any(open) ? 1 : 0;
    }
    size_ = kept;
  }

  VOLLEY_INLINE std::size_t freed_by_repacking() const {
    std::size_t rows = 0;
    for (std::size_t i = 0; i < size_; ++i) rows += Chosen<T>(open_[i]).count();
    return size_ - (rows + lanes - 1) / lanes;
  }

  template <std::size_t Capacity>
  VOLLEY_NOINLINE void repack(Scratch<T, Capacity>* columns, std::size_t width) {
    std::size_t rows = 0;
    for (std::size_t i = 0; i < size_; ++i) {
      const Chosen<T> chosen(open_[i]);
      const std::size_t from = places_[i];  // never before `rows`, so nothing unread is overwritten
#pragma GCC unroll 4
      for (std::size_t column = 0; column < width; ++column)
        columns[column].store(rows, chosen.pack(columns[column].load(from)));
      rows_.store(rows, chosen.pack(moved_ ? rows_.load(from) : row_numbers<T>(from)));
      rows += chosen.count();
    }
    // The last vector's spare lanes take a real row: what they held could be slow or unset.
    for (std::size_t column = 0; column < width; ++column)
      columns[column].store(rows, columns[column].values[0]);
    rows_.store(rows, 0);
    moved_ = true;
    size_ = 0;
    for (std::size_t at = 0; at < rows; at += lanes)
      add(at, row_numbers<T>(at) < static_cast<std::int32_t>(rows));
  }

  Scratch<T> rows_;  // once `moved_`, the row of each state
  Mask<T> open_[capacity];
  std::uint16_t places_[capacity];
  std::size_t size_{};
  bool moved_{};
};

}  // namespace volley::VOLLEY_TARGET
