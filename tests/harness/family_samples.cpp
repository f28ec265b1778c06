#include "tests/harness/family_samples.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <stdexcept>

#include "support/batch/batch.hpp"
#include "tests/judge/judge.hpp"

namespace volley::harness {
namespace {

template <class T>
Rows rows_of(const support::Columns<T>& source) {
  Rows rows(source.table(), sizeof(T), source.rows());
  for (std::size_t slot = 0; slot < rows.columns.size(); ++slot) {
    Column& column = rows.columns[slot];
    const std::byte* data = source.data(slot);
    column.omitted = data == nullptr;
    if (!column.omitted) {
      column.bytes.assign(data, data + column.bytes.size());
    } else if (column.field->fallback_field != nullptr) {
      column.bytes = rows.column(column.field->fallback_field).bytes;
    } else {
      column.fill(column.field->fallback);
    }
  }
  return rows;
}

std::string name_of(const schema::Kernel& kernel, const std::string& family, std::size_t real_bytes,
                    const KernelOptions& options) {
  std::string name = kernel.name + ("/" + family) + (real_bytes == sizeof(float) ? "/f32" : "/f64");
  for (const auto& [option, value] : options)
    name.append(" ").append(option).append("=").append(text_of(value));
  return name;
}

template <class T>
Sample sample_of(const support::Batch<T>& batch, const std::string& family) {
  KernelOptions options;
  for (const schema::Field& field : batch.kernel().inputs) {
    if (field.width() == 0) options.emplace_back(field.name, batch.inputs.option(field.name));
  }
  return {name_of(batch.kernel(), family, sizeof(T), options), batch.entry, options,
          rows_of(batch.inputs), rows_of(batch.targets)};
}

std::vector<KernelOptions> paths_through(const schema::Kernel& kernel) {
  const auto stepped = [](int integrator, double step) {
    return KernelOptions{{"integrator", integrator}, {"step", step}};
  };
  if (&kernel == &schema::bat_ball) return {{}, {{"motion", VOLLEY_MOTION_RIGID}, {"pivot", 0.3}}};
  if (&kernel == &schema::ballistic) return {{}, stepped(VOLLEY_INTEGRATOR_PHYSX, 0.02)};
  if (&kernel == &schema::reach) return {{}, stepped(VOLLEY_INTEGRATOR_EULER, 0.05)};
  if (&kernel == &schema::flight) {
    return {{},
            stepped(VOLLEY_INTEGRATOR_BOX2D_2, 1.0 / 60),
            stepped(VOLLEY_INTEGRATOR_BULLET_PHYSICS, 1.0 / 30)};
  }
  if (&kernel == &schema::crossing) {
    return {
        {},
        {{"sense", VOLLEY_SENSE_AGAINST}, {"integrator", VOLLEY_INTEGRATOR_GODOT}, {"step", 0.1}},
        {{"sense", VOLLEY_SENSE_ALONG},
         {"integrator", VOLLEY_INTEGRATOR_BOX2D_3},
         {"step", 1.0 / 240}}};
  }
  return {{}};
}

Rows shuffled_and_spoiled(const schema::Kernel& kernel, const Rows& rows, std::size_t count,
                          support::Random& random) {
  Rows mixed = rows.pick(draw_rows(count, rows.count, random));
  give_defaults(kernel, mixed);
  spoil(mixed, 0.05, random);
  return mixed;
}

bool excludes_another(const schema::Kernel& kernel, const schema::Field& field) {
  return std::ranges::any_of(kernel.rules, [&](const schema::Rule& rule) {
    const std::string_view name = field.name;
    return rule.check == schema::Check::excludes &&
           (name == rule.field->name || name == rule.other->name);
  });
}

/// All families' rows in one sample, or in one for each of the inputs that exclude each other.
std::vector<Sample> joined(const std::vector<Sample>& families) {
  std::map<std::string, Sample> by_choice;
  for (const Sample& family : families) {
    std::string choice;
    for (const Column& column : family.inputs.columns) {
      if (!column.omitted && excludes_another(family.kernel(), *column.field))
        choice = column.field->name;
    }
    const auto [place, is_new] = by_choice.try_emplace(choice, family);
    place->second.name = choice.empty() ? "mixed" : "mixed_" + choice;
    if (is_new) continue;
    place->second.inputs.append(family.inputs);
    place->second.targets.append(family.targets);
  }
  std::vector<Sample> samples;
  samples.reserve(by_choice.size());
  for (const auto& [choice, sample] : by_choice) samples.push_back(sample);
  return samples;
}

/// In air, every tick is computed. The judges try long windows; here they would only take time.
void shorten_windows(Rows& rows) {
  constexpr double longest = 4;
  for (Column& column : rows.columns) {
    if (column.name() != "max_time" && column.name() != "time") continue;
    for (std::size_t row = 0; row < rows.count; ++row) {
      if (column.get(row) > longest) column.set(row, longest);
    }
  }
}

template <class T>
std::vector<double> odd_values_in() {
  using Limits = std::numeric_limits<T>;
  const double huge = sizeof(T) == sizeof(float) ? 0x1p64 : 0x1p512;  // its square overflows
  std::vector<double> values;
  for (const double magnitude :
       {double{Limits::quiet_NaN()}, double{Limits::infinity()}, double{Limits::max()}, huge, 1.0,
        1 / huge, double{Limits::min()}, double{Limits::denorm_min()}, 0.0}) {
    values.insert(values.end(), {magnitude, -magnitude});
  }
  return values;
}

}  // namespace

std::vector<Sample> family_samples(const schema::Kernel& kernel, std::size_t real_bytes,
                                   std::size_t rows, std::uint64_t seed) {
  std::vector<Sample> samples;
  for (const auto& family : judging::families()) {
    if (family.kernel != std::string_view(kernel.name)) continue;
    const std::string name(family.name);
    // A row in air costs a hundred others, and these samples also run emulated and sanitized.
    const std::size_t count = name.starts_with("air") ? (rows + 11) / 12 : rows;
    samples.push_back(real_bytes == sizeof(float)
                          ? sample_of(judging::make_family<float>(family, count, seed), name)
                          : sample_of(judging::make_family<double>(family, count, seed), name));
  }
  if (samples.empty()) throw std::logic_error(std::string(kernel.name) + " has no family");
  return samples;
}

std::vector<Sample> mixed_samples(const schema::Kernel& kernel) {
  constexpr std::size_t rows_per_family = 48;
  constexpr std::size_t rows = 600;
  constexpr std::size_t targets = 100;
  support::Random random(2718);
  std::vector<Sample> samples;
  for (const std::size_t real_bytes : {sizeof(float), sizeof(double)}) {
    for (Sample all : joined(family_samples(kernel, real_bytes, rows_per_family))) {
      const std::string family = all.name;
      all.inputs = shuffled_and_spoiled(kernel, all.inputs, rows, random);
      if (all.has_target_set())
        all.targets = shuffled_and_spoiled(kernel, all.targets, targets, random);

      for (const KernelOptions& options : paths_through(kernel)) {
        all.options = options;
        all.name = name_of(kernel, family, real_bytes, options);
        samples.push_back(all);
        const auto is_step = [](const auto& option) {
          return option.first == std::string_view("step");
        };
        if (std::ranges::any_of(options, is_step)) shorten_windows(samples.back().inputs);
      }
    }
  }
  return samples;
}

void give_defaults(const schema::Kernel& kernel, Rows& rows) {
  for (Column& column : rows.columns) {
    if (!excludes_another(kernel, *column.field))
      column.omitted = column.field->role == schema::Role::target_index;
  }
}

std::vector<double> odd_values(std::size_t real_bytes) {
  return real_bytes == sizeof(float) ? odd_values_in<float>() : odd_values_in<double>();
}

void spoil(Rows& rows, double share, support::Random& random) {
  const std::vector<double> values = odd_values(rows.real_bytes);
  for (std::size_t row = 0; row < rows.count; ++row) {
    if (!random.chance(share)) continue;
    do {
      Column& column = rows.columns[random.below(rows.columns.size())];
      if (column.is_real()) column.set(row, values[random.below(values.size())]);
    } while (random.chance(0.5));
  }
}

RowNumbers draw_rows(std::size_t count, std::size_t end, support::Random& random) {
  RowNumbers rows(count);
  for (std::size_t& row : rows) row = random.below(end);
  return rows;
}

}  // namespace volley::harness
