#include "sources/array_source.hpp"

#include <cmath>
#include <numeric>

#include "base/failure.hpp"
#include "base/progress.hpp"
#include "sources/reader.hpp"

namespace cli {
namespace {

// The fill value as the array would store it.
double rounded(double value, const Element& element) {
    if (element.kind != 'f' || element.bytes > 4) return value;
    const int digits = element.bytes == 4 ? 24 : 11;
    int exponent = 0;
    const double fraction = std::frexp(value, &exponent);
    return std::ldexp(std::nearbyint(std::ldexp(fraction, digits)), exponent - digits);
}

class ArraySource final : public Source {
public:
    ArraySource(Array array, const ReadSettings& settings)
        : array_(std::move(array)), gaps_(settings.gaps),
          fill_(rounded(gaps_.fill_value.value_or(NAN), array_.element)) {
        if (settings.transpose) array_.transpose();
        if (array_.rows == 0 || array_.columns == 0)
            reject("it is empty: {} x {}", array_.rows, array_.columns);
        columns_ = name_columns(array_.columns, array_.column_names);
        assign_roles(columns_, settings.selection);
        if (!array_.row_names.empty()) {
            columns_.labels.push_back(columns_.all.size());
            columns_.all.push_back({"row", Content::row_names, Role::label, false, "row names"});
        }
    }

    Model fit(const MakeOptions& options, bool) override {
        if (columns_.weight) read_weights();
        try {
            Model model = fit_view(view(), options(), weights_);
            gaps_.allowed = true; // those that remain are in rows or columns of weight 0
            return model;
        } catch (const BadInput&) {
            visit(true, [](Batch&) {}); // names a bad value by its place in the file
            throw;
        }
    }

    void visit(bool, const Visitor& visitor) override {
        const std::size_t p = columns_.variables.size();
        const Index step = batch_rows(array_.columns);
        Batch batch;
        for (Index first = 0; first < array_.rows; first += step) {
            show_progress("scoring", static_cast<double>(first) / static_cast<double>(array_.rows));
            batch.rows = std::min(step, array_.rows - first);
            batch.values.resize(batch.rows * p);
            copy(first, batch.rows, columns_.variables, batch.values.data());
            if (!weights_.empty())
                batch.weights.assign(&weights_[first], &weights_[first] + batch.rows);
            check_values(first, batch);
            write_labels(first, batch);
            visitor(batch);
        }
    }

    const Columns& columns() const override { return columns_; }
    Names notes() const override { return array_.notes; }

private:
    void copy(Index first, Index count, std::span<const std::size_t> chosen, double* out) const {
        array_.copy(first, count, chosen, out);
        std::replace(out, out + count * chosen.size(), fill_, static_cast<double>(NAN));
    }

    // In place if the library reads the type and the variables are neighbours.
    prinax_view view() {
        const std::vector<std::size_t>& chosen = columns_.variables;
        const Index p = std::ssize(chosen);
        const Element& element = array_.element;
        const auto type = element.library_type();
        if (type && chosen.back() - chosen.front() + 1 == chosen.size() &&
            reinterpret_cast<std::uintptr_t>(array_.data) % element.bytes == 0) {
            prinax_view view;
            prinax_view_dense(&view, array_.data + chosen[0] * array_.column_stride * element.bytes,
                              *type, array_.rows, p, array_.row_stride, array_.column_stride);
            return view;
        }
        reader_.copy = [this](Index row, Index rows, Index column, Index columns, double* out) {
            copy(row, rows, std::span(columns_.variables).subspan(column, columns), out);
        };
        const bool narrow = element.kind == 'f' && element.bytes <= 4;
        return reader_.view(narrow ? PRINAX_FLOAT32 : PRINAX_FLOAT64, array_.rows, p);
    }

    void read_weights() {
        weights_.resize(array_.rows);
        copy(0, array_.rows, {&*columns_.weight, 1}, weights_.data());
        for (Index i = 0; i < array_.rows; ++i)
            if (!(weights_[i] >= 0) || std::isinf(weights_[i]))
                reject("row {}, {}: the weight {} is missing, negative or infinite", i + 1,
                       columns_.place(*columns_.weight), weights_[i]);
    }

    void check_values(Index first, Batch& batch) const {
        const std::size_t p = columns_.variables.size();
        for (std::size_t at = 0; at < batch.values.size(); ++at) {
            double& value = batch.values[at];
            if (std::isfinite(value)) continue;
            const std::size_t i = at / p, v = at % p;
            if ((!batch.weights.empty() && batch.weights[i] == 0) ||
                (v < gaps_.masked.size() && gaps_.masked[v]))
                value = NAN;
            else if (std::isinf(value))
                reject("row {}, {}: the value is infinite", first + i + 1,
                       columns_.place(columns_.variables[v]));
            else if (!gaps_.allowed)
                reject("row {}, {}: the value is missing. {}", first + i + 1,
                       columns_.place(columns_.variables[v]), gaps_.cure);
        }
    }

    void write_labels(Index first, Batch& batch) const {
        batch.labels.clear();
        for (Index i = first; i < first + batch.rows; ++i)
            for (const std::size_t& j : columns_.labels) {
                double value = 0;
                const bool is_name = columns_.all[j].content == Content::row_names;
                if (!is_name) array_.copy(i, 1, {&j, 1}, &value);
                batch.labels.push_back(is_name ? array_.row_names[i] : fmt::format("{}", value));
            }
    }

    Array array_;
    Gaps gaps_;
    double fill_;
    Columns columns_;
    std::vector<double> weights_;
    Reader reader_;
};

} // namespace

std::unique_ptr<Source> array_source(Array array, const ReadSettings& settings) {
    return std::make_unique<ArraySource>(std::move(array), settings);
}

} // namespace cli
