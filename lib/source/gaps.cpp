#include "source/gaps.hpp"

namespace prinax {
namespace {

constexpr double none = std::numeric_limits<double>::quiet_NaN();

// To a binary format with these many significant bits, and these exponents as frexp gives them.
double rounded(double value, int digits, int least_exponent, int greatest_exponent) {
    if (!std::isfinite(value)) return value;
    int exponent = 0;
    std::frexp(value, &exponent);
    const int last_place = std::max(exponent, least_exponent) - digits;
    const double result = std::ldexp(std::nearbyint(std::ldexp(value, -last_place)), last_place);
    return std::abs(result) < std::ldexp(1.0, greatest_exponent) && (result != 0 || value == 0)
               ? result
               : none;
}

double as_stored(double value, Type type) {
    if (!is_short_float(type)) return value;
    const auto [digits, least_exponent, greatest_exponent] = format_in(type);
    return rounded(value, digits, least_exponent, greatest_exponent);
}

// Rounding 99999999 to float32 gives 1e8, a value that real data may well hold. So a whole number
// of millions is never taken for a widened fill value.
double as_widened(double value, Type type) {
    const double widened = type == Type::float64 ? as_stored(value, Type::float32) : none;
    return widened == value || std::fmod(widened, 1e6) == 0 ? none : widened;
}

// For each element that is a gap, adds its column's factor to its row's count and its row's factor
// to its column's. The columns are the contiguous direction.
template <class T>
void count_runs(const View& x, GapTest is_gap, const double* row_factors,
                const double* column_factors, double* in_row, double* __restrict in_column) {
    for (Index i = 0; i < x.rows; ++i) {
        const T* const run = reinterpret_cast<const T*>(x.address(i, 0));
        const double row_factor = row_factors[i];
        double count = 0;
        const auto add = [&](Index step) {
#pragma omp simd reduction(+ : count)
            for (Index j = 0; j < x.columns; ++j) {
                const double gap = is_gap(run[j * step]) ? 1 : 0;
                count += gap * column_factors[j];
                in_column[j] += gap * row_factor;
            }
        };
        x.column_stride == 1 ? add(1) : add(x.column_stride);
        in_row[i] += count;
    }
}

} // namespace

GapTest::GapTest(double fill_value, Type type)
    : marks_{as_stored(fill_value, type), as_widened(fill_value, type)} {}

Gaps find_gaps(Data& source, const GapTest& is_gap) {
    const Index n = source.rows(), p = source.columns();
    Buffer<double> row_counts(n, 1.0), column_counts(p); // whether each counts at all
    for (Index i = 0; i < n && source.roots(); ++i) row_counts[i] = source.roots()[i] > 0;
    for (Index j = 0; j < p; ++j) column_counts[j] = !source.masked(j);

    // The threads split the long direction, and each has its own counts along the short one.
    const bool tall = n >= p;
    const int parts =
        threads_for(16 * static_cast<double>(n) * static_cast<double>(p), source.threads());
    Buffer<double> along(tall ? n : p, 0.0);
    Matrix across(tall ? p : n, parts, 0.0);
    source.for_each_block(tall ? Side::columns : Side::rows, [&](const View& block, Range lines) {
        parallel_for(parts, parts, [&](Index part, int) {
            const auto [first, count] = share(lines.count, part, parts);
            const View a = (tall ? block : block.transposed()).row_range(first, count);
            const double* const line_factors =
                (tall ? row_counts : column_counts).data() + lines.first + first;
            const double* const other_factors = (tall ? column_counts : row_counts).data();
            double* const in_line = along.data() + lines.first + first;
            with_type(a.type, [&]<class T>(T) {
                if (std::abs(a.column_stride) <= std::abs(a.row_stride))
                    count_runs<T>(a, is_gap, line_factors, other_factors, in_line,
                                  across.column(part));
                else
                    count_runs<T>(a.transposed(), is_gap, other_factors, line_factors,
                                  across.column(part), in_line);
            });
        });
    });
    Buffer<double> total(across.rows(), 0.0);
    for (Index part = 0; part < parts; ++part)
        for (Index i = 0; i < total.size(); ++i) total[i] += across(i, part);
    Buffer<double> in_row = std::move(tall ? along : total),
                   in_column = std::move(tall ? total : along);

    const Placement& place = source.census().place;
    sum_over(place.over(Split::rows), in_column);
    const double rows =
        sum_over(place.over(Split::rows), static_cast<double>(source.census().rows));
    Gaps gaps{Buffer<std::uint8_t>(p), std::move(in_row)};
    for (Index j = 0; j < p; ++j) gaps.valueless[j] = !source.masked(j) && in_column[j] == rows;
    const auto valueless = static_cast<double>(std::ranges::count(gaps.valueless, 1));
    for (Index i = 0; i < n; ++i) gaps.in_row[i] = (gaps.in_row[i] - valueless) * row_counts[i];
    sum_over(place.over(Split::columns), gaps.in_row);
    return gaps;
}

void require_no_gap(BlockSource& source, const GapTest& is_gap) {
    const auto found = source.find_first(is_gap);
    if (!found) return;
    if (std::isnan(found->value))
        source.fail_not_finite("x", found->value, found->row, found->column, cure_for_gaps);
    const Placement& place = source.census().place;
    fail(Fault::data, Reason::gap, Argument("x"), " holds the fill value, ", found->value,
         ", at row ", place.row(found->row), ", column ", place.column(found->column),
         cure_for_gaps);
}

} // namespace prinax
