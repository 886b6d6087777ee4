#include "sources/matrix_market.hpp"

#include <charconv>
#include <cmath>

#include "base/columns.hpp"
#include "base/failure.hpp"
#include "base/words.hpp"
#include "text/cell.hpp"
#include "text/lines.hpp"
#include "text/splitter.hpp"

namespace cli {
namespace {

class MatrixMarket {
public:
    MatrixMarket(InputFile file, const ReadSettings& settings)
        : lines_(std::move(file), settings.text.encoding), transposed_(settings.transpose) {}

    std::variant<Array, Triplets> read() {
        read_banner();
        if (!next(sparse_ ? 3 : 2)) reject("it ends before the line that gives its size");
        rows_ = whole(0, 1, longest_side);
        columns_ = whole(1, 1, longest_side);
        check_column_count(transposed_ ? rows_ : columns_);
        if (mirror_ != 0 && rows_ != columns_)
            reject("it is symmetric, but {} x {}", rows_, columns_);
        if (sparse_) return read_entries(whole(2, 0, INT64_MAX));
        return read_values();
    }

private:
    void read_banner() {
        const std::string banner = lower_case(lines_.next().value_or(""));
        cells_ = splitter_.split(banner);
        if (cells_.size() != 5 || cells_[1] != "matrix" ||
            !is_among(cells_[2], {"coordinate", "array"}) ||
            !is_among(cells_[3], {"real", "double", "integer", "unsigned-integer", "pattern"}) ||
            !is_among(cells_[4], {"general", "symmetric", "skew-symmetric"}))
            reject("line 1 does not announce a matrix of real numbers: {}", cited(banner));
        sparse_ = cells_[2] == "coordinate";
        pattern_ = cells_[3] == "pattern";
        mirror_ = cells_[4] == "general" ? 0 : cells_[4] == "symmetric" ? 1 : -1;
    }

    // Moves to the next line that is no comment, which must have `width` cells.
    bool next(std::size_t width) {
        while (const auto line = lines_.next()) {
            const std::string_view text = trimmed(*line);
            if (text.empty() || text[0] == '%') continue;
            cells_ = splitter_.split(text);
            if (cells_.size() == width) return true;
            reject("line {} should hold {}: {}", lines_.number(),
                   counted(static_cast<Index>(width), "number"), cited(text));
        }
        return false;
    }

    Index whole(std::size_t cell, Index least, Index most) const {
        Index number = -1;
        const std::string_view text = cells_[cell];
        const char* const end = text.data() + text.size();
        if (std::from_chars(text.data(), end, number).ptr != end || number < least || number > most)
            reject("line {}: {} is not a whole number from {} to {}", lines_.number(), cited(text),
                   least, most);
        return number;
    }

    double value(std::size_t cell) const {
        const auto number = parse_number(cells_[cell], Decimal::unknown);
        if (!number && !sparse_ && kind_of(cells_[cell], {}) == Kind::gap) return NAN;
        if (!number || std::isinf(*number))
            reject("line {}: {} is not a finite number", lines_.number(), cited(cells_[cell]));
        return *number;
    }

    static void check_count(Index found, Index promised) {
        if (found != promised)
            reject("it has {}, but its size calls for {}", counted(found, "value"), promised);
    }

    Triplets read_entries(Index promised) {
        Triplets matrix{rows_, columns_, {}};
        Index found = 0;
        bool lower = false, upper = false;
        for (; next(pattern_ ? 2 : 3); ++found) {
            const auto i = static_cast<std::int32_t>(whole(0, 1, rows_) - 1);
            const auto j = static_cast<std::int32_t>(whole(1, 1, columns_) - 1);
            const double x = pattern_ ? 1 : value(2);
            matrix.entries.push_back({i, j, x});
            if (mirror_ == 0 || i == j) continue;
            (i > j ? lower : upper) = true;
            if (lower && upper)
                reject("line {}: a symmetric matrix lists only one of its halves", lines_.number());
            matrix.entries.push_back({j, i, mirror_ * x});
        }
        check_count(found, promised);
        return matrix;
    }

    // Column after column; of a symmetric matrix only the lower half, and no diagonal if it is
    // skew.
    Array read_values() {
        std::vector<double> values;
        while (next(1)) values.push_back(value(0));
        check_count(std::ssize(values),
                    mirror_ == 0 ? rows_ * columns_ : rows_ * (rows_ + mirror_) / 2);
        if (mirror_ != 0) {
            const std::vector<double> half = std::move(values);
            auto listed = half.begin();
            values.assign(rows_ * rows_, 0);
            for (Index j = 0; j < rows_; ++j)
                for (Index i = mirror_ > 0 ? j : j + 1; i < rows_; ++i, ++listed) {
                    values[j + i * rows_] = mirror_ * *listed;
                    values[i + j * rows_] = *listed;
                }
        }
        Array array(std::move(values), rows_, columns_, PRINAX_COLUMN_MAJOR);
        array.notes = {"Matrix Market, dense"};
        return array;
    }

    Lines lines_;
    bool transposed_;
    Splitter splitter_{' '};
    std::span<const std::string_view> cells_;
    bool sparse_ = false, pattern_ = false;
    int mirror_ = 0; // the factor from one half to the other; 0 if there is no symmetry
    Index rows_ = 0, columns_ = 0;
};

} // namespace

std::variant<Array, Triplets> read_matrix_market(InputFile file, const ReadSettings& settings) {
    return MatrixMarket(std::move(file), settings).read();
}

} // namespace cli
