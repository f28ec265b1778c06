#include "bench/peers/shot_columns.hpp"
#include "bench/peers/textbook.hpp"
#include "bench/timing/peer_contender.hpp"

namespace volley::bench {
namespace {

/// A peer that works on the very columns that Volley does.
template <class T>
class OverColumns final : public Contender {
 public:
  using Loop = void(const peers::ShotColumns<T>& columns, std::size_t count);

  OverColumns(Batches<T> batches, Loop* loop) : loop_(loop) {
    for (support::Batch<T>& batch : batches) {
      peers::ShotColumns<T>& columns = columns_.emplace_back();
      const auto inputs = struct_layout(batch.inputs).members;
      const auto outputs = struct_layout(batch.outputs).members;
      if (inputs.size() != std::size(columns.inputs) ||
          outputs.size() != 1 + std::size(columns.outputs)) {
        throw std::invalid_argument("the workload has other columns than the peer");
      }
      for (std::size_t i = 0; i < inputs.size(); ++i) {
        columns.inputs[i] = reinterpret_cast<const T*>(batch.inputs.data(inputs[i].slot));
      }
      columns.status = reinterpret_cast<std::uint8_t*>(batch.outputs.data(outputs[0].slot));
      for (std::size_t i = 1; i < outputs.size(); ++i) {
        columns.outputs[i - 1] = reinterpret_cast<T*>(batch.outputs.data(outputs[i].slot));
      }
    }
  }
  void solve(std::size_t batch, std::size_t /*first*/, std::size_t count) override {
    loop_(columns_[batch], count);
  }

 private:
  Loop* loop_;
  std::vector<peers::ShotColumns<T>> columns_;
};

template <class T>
auto over_columns(typename OverColumns<T>::Loop* loop) {
  return [=](Batches<T> batches) { return std::make_unique<OverColumns<T>>(batches, loop); };
}

template <class Row, class Answer>
auto over_structs(void (*loop)(const Row*, Answer*, std::size_t)) {
  return [=](Batches<float> batches) { return make_loop(batches, loop); };
}

const Workloads shots{"intercept/shots"};
const Sizes small_calls{1, 8, 16, 24, 32, 48, 64, 96, 128, 256, usual_rows};
const Sizes large_calls{usual_rows, 4'194'304};
// The formula cancels where a shot barely outruns its target.
constexpr double formula_faults = 0.002;

const AddSizes small_shots(shots, small_calls);
const AddSizes large_shots(shots, large_calls);
const AddPeer<float> textbook(shots, {.name = "textbook",
                                      .make = over_structs(peers::textbook),
                                      .sizes = small_calls,
                                      .tolerated_share = formula_faults});
const AddPeer<float> vectorised(shots, {.name = "vectorised",
                                        .make = over_columns<float>(peers::vectorised),
                                        .tolerated_share = formula_faults});
const AddPeer<double> vectorised_f64(shots, {.name = "vectorised_f64",
                                             .make = over_columns<double>(peers::vectorised)});
const AddPeer<float> stream(shots, {.name = "stream",
                                    .make = over_columns<float>(peers::stream),
                                    .sizes = large_calls,
                                    .gives_answers = false});
const AddPeer<double> stream_f64(shots, {.name = "stream_f64",
                                         .make = over_columns<double>(peers::stream),
                                         .sizes = large_calls,
                                         .gives_answers = false});

const AddSizes squad({"intercept/flat"}, {300});
const AddPeer<float> textbook_2d({"intercept/flat"}, {.name = "textbook",
                                                      .make = over_structs(peers::textbook_2d),
                                                      .sizes = {300},
                                                      .tolerated_share = formula_faults});

}  // namespace
}  // namespace volley::bench
