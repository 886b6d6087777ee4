#include "sources/sparse_source.hpp"

#include <numeric>
#include <utility>

#include "base/failure.hpp"
#include "base/progress.hpp"
#include "base/words.hpp"

namespace cli {
namespace {

class SparseSource final : public Source {
public:
    SparseSource(Triplets matrix, const ReadSettings& settings) {
        notes_ = {"Matrix Market, " + counted(std::ssize(matrix.entries), "stored value")};
        if (settings.transpose) {
            std::swap(matrix.rows, matrix.columns);
            for (Triplets::Entry& entry : matrix.entries) std::swap(entry.row, entry.column);
            notes_.emplace_back("transposed");
        }
        columns_ = name_columns(matrix.columns, {});
        assign_roles(columns_, settings.selection);
        if (columns_.weight || !columns_.labels.empty())
            reject("it is sparse, and --label and --weights take a column of a dense table");
        if (settings.gaps.fill_value) reject("it is sparse, so it cannot have a fill value");
        compress(std::move(matrix));
    }

    Model fit(const MakeOptions& make_options, bool) override {
        const Options options = make_options();
        check(prinax_options_set_missing(options.get(), PRINAX_MISSING_ERROR)); // there are no gaps
        return fit_view(view(offsets_, 0), options, {});
    }

    void visit(bool dense, const Visitor& visitor) override {
        const Index n = std::ssize(offsets_) - 1, p = std::ssize(columns_.variables);
        const Index step = batch_rows(dense ? p : std::min<Index>(p, 256));
        Batch batch;
        for (Index first = 0; first < n; first += step) {
            show_progress("scoring", static_cast<double>(first) / static_cast<double>(n));
            batch.first = first;
            batch.rows = std::min(step, n - first);
            std::vector<Index> offsets(&offsets_[first], &offsets_[first] + batch.rows + 1);
            for (Index& offset : offsets) offset -= offsets_[first];
            if (dense) {
                batch.values.assign(batch.rows * p, 0);
                for (Index i = 0; i < batch.rows; ++i)
                    for (Index e = offsets_[first + i]; e < offsets_[first + i + 1]; ++e)
                        batch.values[i * p + indices_[e]] += values_[e];
            } else {
                batch.sparse = view(offsets, offsets_[first]);
            }
            visitor(batch);
        }
    }

    bool is_sparse() const override { return true; }
    const Columns& columns() const override { return columns_; }
    Names notes() const override { return notes_; }

private:
    // A counting sort by row, of the entries in the chosen columns.
    void compress(Triplets matrix) {
        std::vector<Index> variable_of(matrix.columns, -1);
        for (Index v = 0; const std::size_t j : columns_.variables) variable_of[j] = v++;
        std::erase_if(matrix.entries, [&](const auto& e) { return variable_of[e.column] < 0; });
        offsets_.assign(matrix.rows + 1, 0);
        for (const auto& entry : matrix.entries) ++offsets_[entry.row];
        std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
        indices_.resize(matrix.entries.size());
        values_.resize(matrix.entries.size());
        for (auto entry = matrix.entries.rbegin(); entry != matrix.entries.rend(); ++entry) {
            const Index at = --offsets_[entry->row];
            indices_[at] = variable_of[entry->column];
            values_[at] = entry->value;
        }
    }

    prinax_view view(const std::vector<Index>& offsets, Index first_entry) const {
        prinax_view view;
        prinax_view_csr(&view, values_.data() + first_entry, PRINAX_FLOAT64,
                        std::ssize(offsets) - 1, std::ssize(columns_.variables), offsets.back(),
                        indices_.data() + first_entry, offsets.data(), PRINAX_INT64, 0);
        return view;
    }

    Columns columns_;
    Names notes_;
    std::vector<Index> offsets_, indices_;
    std::vector<double> values_;
};

} // namespace

std::unique_ptr<Source> sparse_source(std::vector<Triplets> parts, const ReadSettings& settings) {
    Triplets matrix = std::move(parts[0]);
    for (Triplets& part : std::span(parts).subspan(1)) {
        if (matrix.rows + part.rows > longest_side)
            reject("the files have more than {} rows in all", longest_side);
        for (const auto& [row, column, value] : std::exchange(part.entries, {}))
            matrix.entries.push_back({static_cast<std::int32_t>(matrix.rows + row), column, value});
        matrix.rows += part.rows;
    }
    return std::make_unique<SparseSource>(std::move(matrix), settings);
}

} // namespace cli
