#include "tests/harness/family_samples.hpp"

#include <limits>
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

Rows shuffled_and_spoiled(const Rows& rows, std::size_t count, support::Random& random) {
  Rows mixed = rows.pick(draw_rows(count, rows.count, random));
  for (Column& column : mixed.columns) {
    column.omitted = column.field->role == schema::Role::target_index;
  }
  spoil(mixed, 0.05, random);
  return mixed;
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
    samples.push_back(real_bytes == sizeof(float)
                          ? sample_of(judging::make_family<float>(family, rows, seed), name)
                          : sample_of(judging::make_family<double>(family, rows, seed), name));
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
    const std::vector<Sample> families = family_samples(kernel, real_bytes, rows_per_family);
    Sample all = families.front();
    for (std::size_t family = 1; family < families.size(); ++family) {
      all.inputs.append(families[family].inputs);
      all.targets.append(families[family].targets);
    }
    all.inputs = shuffled_and_spoiled(all.inputs, rows, random);
    if (all.has_target_set()) all.targets = shuffled_and_spoiled(all.targets, targets, random);

    for (const KernelOptions& options : paths_through(kernel)) {
      all.options = options;
      all.name = name_of(kernel, "mixed", real_bytes, options);
      samples.push_back(all);
    }
  }
  return samples;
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
