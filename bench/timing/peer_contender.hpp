// Turns a peer's loop over structs into a Contender.
#pragma once

#include <stdexcept>
#include <vector>

#include "bench/timing/cases.hpp"
#include "bench/timing/structs.hpp"

namespace volley::bench {

/// A peer's struct has a member for each column that is an array, in the schema's order.
template <class Struct>
std::vector<Struct> as_structs(const support::Columns<float>& columns) {
  if (struct_layout(columns).bytes != sizeof(Struct)) {
    throw std::invalid_argument("the workload has other columns than the peer's struct");
  }
  std::vector<Struct> structs(columns.rows());
  copy_to_structs(columns, structs.data());
  return structs;
}

/// `prepare` turns a batch's inputs into a function of (first, answers, count).
template <class Answer, class Prepare>
std::unique_ptr<Contender> make_peer(Batches<float> batches, Prepare prepare) {
  class Peer final : public Contender {
   public:
    Peer(Batches<float> given, Prepare make_solver) : batches_(given) {
      for (const support::Batch<float>& batch : given) {
        solvers_.push_back(make_solver(batch.inputs));
        answers_.push_back(as_structs<Answer>(batch.outputs));
      }
    }
    void solve(std::size_t batch, std::size_t first, std::size_t count) override {
      solvers_[batch](first, &answers_[batch][first], count);
    }
    void publish(std::size_t batch) override {
      copy_from_structs(answers_[batch].data(), batches_[batch].outputs);
    }

   private:
    Batches<float> batches_;
    std::vector<std::invoke_result_t<Prepare, const support::Columns<float>&>> solvers_;
    std::vector<std::vector<Answer>> answers_;
  };
  return std::make_unique<Peer>(batches, prepare);
}

/// A peer that is a function of rows, answers, their count and the workload's constants.
template <class Row, class Answer, class... Constants>
std::unique_ptr<Contender> make_loop(Batches<float> batches,
                                     void (*loop)(const Row*, Answer*, std::size_t, Constants...),
                                     Constants... constants) {
  return make_peer<Answer>(batches, [=](const support::Columns<float>& inputs) {
    return
        [=, rows = as_structs<Row>(inputs)](std::size_t first, Answer* answers, std::size_t count) {
          loop(&rows[first], answers, count, constants...);
        };
  });
}

/// The value that a workload gives all its rows.
inline float constant(Batches<float> batches, std::string_view name, std::size_t axis = 0) {
  return static_cast<float>(batches.front().inputs.get(name, 0, axis));
}

}  // namespace volley::bench
