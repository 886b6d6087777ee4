#include "sources/array_source.hpp"

#include <cmath>
#include <numeric>

#include "base/coordinates.hpp"
#include "base/failure.hpp"
#include "base/progress.hpp"
#include "sources/reader.hpp"

namespace cli {
namespace {

// Coordinates are sought in so many rows, of an array narrow enough to be a table and not a field.
constexpr Index sampled_rows = 1000, widest_table = 1024;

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
    ArraySource(std::vector<Array> parts, const ReadSettings& settings)
        : parts_(std::move(parts)), array_(parts_[0]), gaps_(settings.gaps) {
        if (settings.transpose) array_.transpose();
        for (const Array& part : parts_) rows_ += part.rows;
        if (rows_ == 0 || array_.columns == 0)
            reject("it is empty: {} x {}", rows_, array_.columns);
        columns_ = name_columns(array_.columns, array_.column_names);
        if (array_.columns <= widest_table && !columns_.named)
            find_coordinates(columns_, [&](std::size_t j) {
                std::vector<double> values(std::min(rows_, sampled_rows));
                copy(0, std::ssize(values), {&j, 1}, values.data());
                std::erase_if(values, [](double x) { return !std::isfinite(x); });
                return values;
            });
        assign_roles(columns_, settings.selection);
        ask_about_suspects(columns_, settings.selection);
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
            const double* const column_weights = prinax_model_column_weights(model.get());
            gaps_.masked.resize(columns_.variables.size());
            for (std::size_t v = 0; v < gaps_.masked.size(); ++v)
                gaps_.masked[v] = column_weights[v] == 0;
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
        for (Index first = 0; first < rows_; first += step) {
            show_progress("scoring", static_cast<double>(first) / static_cast<double>(rows_));
            batch.first = first;
            batch.rows = std::min(step, rows_ - first);
            batch.values.resize(batch.rows * p);
            copy(first, batch.rows, columns_.variables, batch.values.data());
            if (!weights_.empty())
                batch.weights.assign(&weights_[first], &weights_[first] + batch.rows);
            if (!are_finite(batch.values)) check_values(first, batch);
            write_labels(first, batch);
            visitor(batch);
        }
    }

    std::optional<prinax_view> in_place() const override {
        const auto view = direct_view();
        const bool is_plain = columns_.labels.empty() && !columns_.weight && !gaps_.fill_value;
        return is_plain && view && view->type != PRINAX_FLOAT16 ? view : std::nullopt;
    }

    const Columns& columns() const override { return columns_; }
    Names notes() const override { return array_.notes; }

private:
    void copy(Index first, Index count, std::span<const std::size_t> chosen, double* out) const {
        for (const Array& part : parts_) {
            const Index rows = std::clamp<Index>(part.rows - first, 0, count);
            double* const end = out + rows * chosen.size();
            part.copy(first, rows, chosen, out);
            if (gaps_.fill_value)
                std::replace(out, end, rounded(*gaps_.fill_value, part.element),
                             static_cast<double>(NAN));
            out = end;
            count -= rows;
            first = std::max<Index>(first - part.rows, 0);
        }
    }

    // There is one if the library reads the type and the variables are neighbours.
    std::optional<prinax_view> direct_view() const {
        const std::vector<std::size_t>& chosen = columns_.variables;
        const Element& element = array_.element;
        const auto type = element.library_type();
        if (!type || parts_.size() > 1 || chosen.back() - chosen.front() + 1 != chosen.size() ||
            reinterpret_cast<std::uintptr_t>(array_.data) % element.bytes != 0)
            return {};
        prinax_view view;
        prinax_view_dense(&view, array_.data + chosen[0] * array_.column_stride * element.bytes,
                          *type, array_.rows, std::ssize(chosen), array_.row_stride,
                          array_.column_stride);
        return view;
    }

    prinax_view view() {
        if (const auto direct = direct_view()) return *direct;
        reader_.copy = [this](Index row, Index rows, Index column, Index columns, double* out) {
            copy(row, rows, std::span(columns_.variables).subspan(column, columns), out);
        };
        const bool narrow = std::ranges::all_of(parts_, [](const Array& part) {
            return part.element.kind == 'f' && part.element.bytes <= 4;
        });
        return reader_.view(narrow ? PRINAX_FLOAT32 : PRINAX_FLOAT64, rows_,
                            std::ssize(columns_.variables));
    }

    void read_weights() {
        weights_.resize(rows_);
        copy(0, rows_, {&*columns_.weight, 1}, weights_.data());
        for (Index i = 0; i < rows_; ++i)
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
            if (batch.weight(static_cast<Index>(i)) == 0 ||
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
                if (!is_name) copy(i, 1, {&j, 1}, &value);
                batch.labels.push_back(is_name ? array_.row_names[i] : fmt::format("{}", value));
            }
    }

    std::vector<Array> parts_;
    Array& array_; // the first
    Index rows_ = 0;
    Gaps gaps_;
    Columns columns_;
    std::vector<double> weights_;
    Reader reader_;
};

} // namespace

std::unique_ptr<Source> array_source(std::vector<Array> parts, const ReadSettings& settings) {
    return std::make_unique<ArraySource>(std::move(parts), settings);
}

} // namespace cli
