#include <stdexcept>
#include <utility>
#include <vector>

#include "bench/contender.hpp"
#include "bench/peers/peers.hpp"
#include "bench/structs.hpp"
#include "support/reference/reference.hpp"

namespace volley::bench {
namespace {

using Inputs = support::Columns<float>;

template <class T>
class ScalarRef final : public Contender {
 public:
  explicit ScalarRef(Batches<T> batches)
      : batches_(batches), references_(batches.begin(), batches.end()) {}
  void solve(std::size_t batch, std::size_t /*first*/, std::size_t /*count*/) override {
    references_[batch].solve();
  }
  void publish(std::size_t batch) override { references_[batch].write(batches_[batch]); }

 private:
  Batches<T> batches_;
  std::vector<support::Reference<T>> references_;
};

template <class T>
class Stream final : public Contender {
 public:
  explicit Stream(Batches<T> batches) {
    for (support::Batch<T>& batch : batches) {
      peers::StreamColumns<T>& columns = columns_.emplace_back();
      const auto inputs = struct_layout(batch.inputs).members;
      const auto outputs = struct_layout(batch.outputs).members;
      if (inputs.size() != std::size(columns.inputs) ||
          outputs.size() != 1 + std::size(columns.outputs)) {
        throw std::invalid_argument("stream would not move the bytes that Volley does");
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
    peers::stream(columns_[batch], count);
  }

 private:
  std::vector<peers::StreamColumns<T>> columns_;
};

/// The peers' structs have their members in the schema's order.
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
    std::vector<std::invoke_result_t<Prepare, const Inputs&>> solvers_;
    std::vector<std::vector<Answer>> answers_;
  };
  return std::make_unique<Peer>(batches, prepare);
}

/// A peer that is a function of rows, answers, their count and the workload's constants.
template <class Row, class Answer, class... Constants>
std::unique_ptr<Contender> make_loop(Batches<float> batches,
                                     void (*loop)(const Row*, Answer*, std::size_t, Constants...),
                                     Constants... constants) {
  return make_peer<Answer>(batches, [=](const Inputs& inputs) {
    return
        [=, rows = as_structs<Row>(inputs)](std::size_t first, Answer* answers, std::size_t count) {
          loop(&rows[first], answers, count, constants...);
        };
  });
}

float constant(Batches<float> batches, std::string_view name, std::size_t axis = 0) {
  return static_cast<float>(batches.front().inputs.get(name, 0, axis));
}

peers::Equipment equipment(Batches<float> batches) {
  return {constant(batches, "ball_radius"), constant(batches, "bat_radius"),
          constant(batches, "duration")};
}

}  // namespace

template <class T>
std::unique_ptr<Contender> make_scalar_ref(Batches<T> batches) {
  return std::make_unique<ScalarRef<T>>(batches);
}

template <class T>
std::unique_ptr<Contender> make_stream(Batches<T> batches) {
  return std::make_unique<Stream<T>>(batches);
}

template std::unique_ptr<Contender> make_scalar_ref(Batches<float>);
template std::unique_ptr<Contender> make_scalar_ref(Batches<double>);
template std::unique_ptr<Contender> make_stream(Batches<float>);
template std::unique_ptr<Contender> make_stream(Batches<double>);

std::unique_ptr<Contender> make_textbook(Batches<float> batches) {
  return make_loop(batches, peers::textbook);
}

std::unique_ptr<Contender> make_advancement(Batches<float> batches) {
  return make_loop(batches, peers::advancement, equipment(batches));
}

#if defined(VOLLEY_PEER_BULLET)
std::unique_ptr<Contender> make_bullet(Batches<float> batches) {
  return make_peer<peers::Answer>(batches, [&](const Inputs& inputs) {
    const auto swings = as_structs<peers::Swing>(inputs);
    return [bullet = peers::make_bullet_swings(swings.data(), swings.size(), equipment(batches))](
               std::size_t first, peers::Answer* answers, std::size_t count) {
      bullet->sweep(first, answers, count);
    };
  });
}
#endif

#if defined(VOLLEY_PEER_BOOST)
std::unique_ptr<Contender> make_boost(Batches<float> batches) {
  if (&batches.front().kernel() == &schema::roots) {
    return make_loop(batches, peers::boost_roots, constant(batches, "lower"),
                     constant(batches, "upper"));
  }
  const auto gravity = [&](std::size_t axis) { return constant(batches, "gravity", axis); };
  return make_loop(batches, peers::boost_aim, peers::Vec{gravity(0), gravity(1), gravity(2)});
}
#endif

}  // namespace volley::bench
