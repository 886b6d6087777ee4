#include "io/model_format.hpp"

#include <cmath>

namespace prinax {
namespace {

constexpr Index scalar_bytes = 7 * 8 + 8 * 4 + 9 * 8;

// What a model has besides the usual.
enum Part : std::int32_t { slice = 1, bound = 2, stream_scores = 4, all_parts = 7 };

std::int32_t parts_of(const Results& results) {
    return (results.slice ? slice : 0) | (results.variance_bound > 0 ? bound : 0) |
           (results.stream_scores.columns() > 0 ? stream_scores : 0);
}

// Each name ends with a zero byte.
Index name_bytes(const Results& results) {
    Index bytes = 0;
    if (results.names)
        for (const std::string& name : *results.names) bytes += std::ssize(name) + 1;
    return bytes;
}

Index array_bytes(Index p, Index k, Index names) {
    return 8 * (std::ssize(column_arrays) * p + std::ssize(component_arrays) * k + p * k) + p + k +
           names;
}

template <class T>
Buffer<T> read_array(ContainerReader& reader, Index count) {
    Buffer<T> values(count);
    reader.read(values.data(), count);
    return values;
}

ColumnNames read_names(ContainerReader& reader, Index bytes, Index p) {
    if (bytes == 0) return {};
    const Buffer<char> text = read_array<char>(reader, bytes);
    reader.require(text[bytes - 1] == 0 && std::ranges::count(text, 0) == p,
                   "it lacks a name for each column");
    auto names = std::make_shared<std::vector<std::string>>();
    for (const char* name = text.begin(); name != text.end(); name += names->back().size() + 1)
        names->emplace_back(name);
    return names;
}

Adjustment read_adjustment(ContainerReader& reader) {
    const auto code = reader.read<std::int32_t>();
    reader.require(is_adjustment(code), "it names an unknown centring or scaling");
    return static_cast<Adjustment>(code);
}

// Version 1 kept the centre and the scales, but not where they came from. The values tell, unless
// the caller gave the very values that a fit would find.
void infer_adjustments(Results& r) {
    bool means = true, zeros = true, ones = true, deviations = true;
    for (Index j = 0; j < r.columns(); ++j) {
        const bool unscaled = r.constant_columns[j] != 0 || r.column_weights[j] == 0;
        const double deviation = unscaled ? 1 : std::sqrt(r.column_variances[j]);
        const bool variance_lost = !unscaled && !std::isnormal(r.column_variances[j]);
        means = means && r.center[j] == r.means[j];
        zeros = zeros && r.center[j] == 0;
        ones = ones && r.scales[j] == 1;
        deviations =
            deviations && (variance_lost || std::abs(r.scales[j] - deviation) <= 1e-14 * deviation);
    }
    r.centering = means ? Adjustment::fitted : zeros ? Adjustment::none : Adjustment::given;
    r.scaling = ones ? Adjustment::none : deviations ? Adjustment::fitted : Adjustment::given;
}

// A checksum does not stop a file that another program wrote wrongly.
bool plausible(const Results& r) {
    const auto finite = [](double value) { return std::isfinite(value); };
    const auto non_negative = [](double value) { return value >= 0; };
    const auto size = [](double value) { return value >= 0 && std::isfinite(value); };
    const auto share = [](double value) { return value >= 0 && value <= 1; };
    const auto divisor = [](double value) {
        return value > 0 && std::isfinite(value) && std::isfinite(1 / value);
    };
    const auto loading = [](double value) { return std::abs(value) <= 2; };
    const auto flag = [](std::uint8_t value) { return value <= 1; };
    using std::ranges::all_of;
    return r.dropped_rows >= 0 && r.ddof >= 0 && r.divisor() > 0 && size(r.total_weight) &&
           r.unit_weight > 0 && r.unit_weight <= 1 && size(r.independent_rows()) &&
           size(r.tail.sum) && size(r.tail.second) && size(r.tail.third) &&
           all_of(r.column_weights, size) && size(r.total_variance) && size(r.noise_variance) &&
           size(r.variance_bound) && all_of(r.stream_scores.span(), finite) &&
           all_of(r.means, finite) && all_of(r.center, finite) && all_of(r.center_offset, finite) &&
           all_of(r.scales, divisor) && all_of(r.column_variances, non_negative) &&
           all_of(r.column_ratios, share) && all_of(r.singular_values, size) &&
           all_of(r.variances, size) && all_of(r.ratios, share) && all_of(r.axes.span(), loading) &&
           all_of(r.constant_columns, flag) && all_of(r.null_components, flag);
}

} // namespace

Index saved_size(const Results& results) {
    return envelope_bytes + scalar_bytes +
           array_bytes(results.columns(), results.components(), name_bytes(results)) +
           (parts_of(results) & bound ? 8 : 0) + 8 * std::ssize(results.stream_scores.span());
}

void save(const Results& results, ByteSink sink) {
    const Index p = results.columns(), k = results.components();
    ContainerWriter writer(std::move(sink), Content::model, saved_size(results) - envelope_bytes);
    for (const Index size : {results.rows, p, k, name_bytes(results), results.dropped_rows,
                             results.whole_columns, results.first_column})
        writer.write(size);
    for (const std::int32_t code :
         {static_cast<int>(results.type), static_cast<int>(results.route), results.passes,
          int{results.whiten}, static_cast<int>(results.missing), parts_of(results)})
        writer.write(code);
    for (const double value : {results.ddof, results.total_variance, results.noise_variance,
                               results.total_weight, results.tail.sum, results.tail.second,
                               results.tail.third, results.fill_value, results.unit_weight})
        writer.write(value);
    for (const Adjustment adjustment : {results.centering, results.scaling})
        writer.write(static_cast<std::int32_t>(adjustment));
    if (parts_of(results) & bound) writer.write(results.variance_bound);
    writer.write(results.stream_scores.data(), std::ssize(results.stream_scores.span()));
    for (const auto array : column_arrays) writer.write((results.*array).data(), p);
    for (const auto array : component_arrays) writer.write((results.*array).data(), k);
    writer.write(results.axes.data(), p * k);
    writer.write(results.constant_columns.data(), p);
    writer.write(results.null_components.data(), k);
    if (results.names)
        for (const std::string& name : *results.names)
            writer.write(name.c_str(), std::ssize(name) + 1);
    writer.finish();
}

Results load_results(const ByteSource& source) {
    ContainerReader reader(source, Content::model);
    Results results;
    results.rows = reader.read<Index>();
    const auto p = reader.read<Index>(), k = reader.read<Index>(), names = reader.read<Index>();
    for (Index* const size : {&results.dropped_rows, &results.whole_columns, &results.first_column})
        *size = reader.read<Index>();
    const auto type = reader.read<std::int32_t>(), route = reader.read<std::int32_t>();
    results.passes = reader.read<std::int32_t>();
    results.whiten = reader.read<std::int32_t>() != 0;
    const auto missing = reader.read<std::int32_t>();
    const auto parts = reader.read<std::int32_t>();
    reader.require((parts & ~(reader.version() >= 2 ? all_parts : slice)) == 0,
                   "it names an unknown part");
    results.slice = (parts & slice) != 0;
    for (double* const value :
         {&results.ddof, &results.total_variance, &results.noise_variance, &results.total_weight,
          &results.tail.sum, &results.tail.second, &results.tail.third, &results.fill_value})
        *value = reader.read<double>();
    if (reader.version() >= 2) {
        results.unit_weight = reader.read<double>();
        results.centering = read_adjustment(reader);
        results.scaling = read_adjustment(reader);
    }
    if (parts & bound) results.variance_bound = reader.read<double>();
    if (parts & stream_scores) {
        reader.require(k >= 1 && results.rows >= 1 && results.rows <= reader.remaining() / 8 / k,
                       "its sizes do not match its length");
        results.stream_scores = Matrix(k, results.rows);
        reader.read(results.stream_scores.data(), k * results.rows);
    }

    const Index bytes = reader.remaining(), whole = results.whole_columns;
    reader.require((results.slice ? p >= 0 && results.first_column >= 0 && whole >= p &&
                                        results.first_column <= whole - p
                                  : whole == p && results.first_column == 0) &&
                       k >= 1 && results.rows >= 1 && k <= std::min(whole, bytes) &&
                       static_cast<double>(k) <=
                           std::max(static_cast<double>(results.rows), results.total_weight) &&
                       p <= bytes / 8 / k && names >= 0 && names <= bytes &&
                       array_bytes(p, k, names) == bytes,
                   "its sizes do not match its length");
    reader.require(is_type(type) && is_route(route) && is_missing_rule(missing),
                   "it names an unknown type, route or rule");
    results.missing = static_cast<Missing>(missing);
    results.type = static_cast<Type>(type);
    results.route = static_cast<Route>(route);

    for (const auto array : column_arrays) results.*array = read_array<double>(reader, p);
    for (const auto array : component_arrays) results.*array = read_array<double>(reader, k);
    results.axes = Matrix(p, k);
    reader.read(results.axes.data(), p * k);
    results.constant_columns = read_array<std::uint8_t>(reader, p);
    results.null_components = read_array<std::uint8_t>(reader, k);
    results.names = read_names(reader, names, p);
    reader.require(plausible(results), "it holds values that no fit gives");
    if (reader.version() == 1) infer_adjustments(results);
    return results;
}

} // namespace prinax
