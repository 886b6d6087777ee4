#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "base/progress.hpp"
#include "kernels/pair_gram.hpp"
#include "kernels/sparse_passes.hpp"
#include "kernels/sparse_shares.hpp"
#include "operands.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

using prinax::Index;

struct Element {
    Index row, column;
    double value;
};

// The elements in CSR or CSC. If `messy`, each line is reversed, and holds each element as halves.
class Compressed {
public:
    Compressed(Index rows, Index columns, std::vector<Element> elements, bool by_rows, bool messy)
        : offsets_((by_rows ? rows : columns) + 1) {
        const auto place = [&](const Element& e) {
            const auto [line, index] =
                by_rows ? std::pair(e.row, e.column) : std::pair(e.column, e.row);
            return std::pair(line, messy ? -index : index);
        };
        std::ranges::sort(elements, {}, place);
        for (const Element& element : elements)
            for (int copy = 0; copy <= int{messy}; ++copy) {
                ++offsets_[place(element).first + 1];
                indices_.push_back(std::abs(place(element).second));
                values_.push_back(messy ? element.value / 2 : element.value);
            }
        std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
        view = {rows,
                columns,
                by_rows,
                prinax::Type::float64,
                values_.data(),
                false,
                indices_.data(),
                offsets_.data(),
                0,
                !messy};
    }

    prinax::SparseView view;

private:
    std::vector<Index> offsets_, indices_;
    std::vector<double> values_;
};

std::vector<Element> elements_of(const Matrix& x) {
    std::vector<Element> elements;
    for (Size j = 0; j < x.columns(); ++j)
        for (Size i = 0; i < x.rows(); ++i)
            if (x(i, j) != 0) elements.push_back({i, j, static_cast<double>(x(i, j))});
    return elements;
}

// Small whole numbers, crowded into the first rows and columns.
std::vector<Element> crowded(Index rows, Index columns, Index count, Random& random) {
    const auto early = [&](Index size) {
        return static_cast<Index>(static_cast<double>(size) * std::pow(random.uniform(0, 1), 2));
    };
    std::vector<Element> elements(count);
    for (Element& e : elements) e = {early(rows), early(columns), double(random.integer(1, 3))};
    const auto place = [](const Element& e) { return std::pair(e.row, e.column); };
    std::ranges::sort(elements, {}, place);
    elements.erase(std::ranges::unique(elements, {}, place).begin(), elements.end());
    return elements;
}

struct Shift {
    std::vector<double> origin, offset, scale;

    Shift(Index p, double by) : origin(p, by), offset(p, 0), scale(p, 1) {}
    prinax::Affine<double> map() const { return {origin.data(), offset.data(), scale.data()}; }
};

prinax::Gram pair_gram(const prinax::SparseView& x, const Shift& shift, const double* weights,
                       bool transposed, int threads) {
    std::vector<Index> place(transposed ? x.rows : x.columns);
    std::iota(place.begin(), place.end(), 0);
    return prinax::PairGram(x, shift.map(), weights, transposed, place, std::ssize(place), threads)
        .sum();
}

// Column 2 has a huge mean. Column 3 is stored in only a quarter of the rows, but under the steep
// weights those are all that count. Row 5 and column 6 are left out, and hold NaN.
void expect_pair_gram(bool transposing, double fall) {
    constexpr Size n = 200, p = 30;
    Random random(1);
    Matrix x = rounded(thinned(random.normal(n, p), 0.1, random), Type::float64);
    std::vector<double> roots(n);
    Shift shift(p, 0);
    for (Size j = 0; j < p; ++j) {
        shift.origin[j] = j == 2 ? 1e12 : j == 3 ? 7 : random.uniform(-1, 1);
        shift.offset[j] = j == 3 ? 0 : random.uniform(-1e-5, 1e-5);
        shift.scale[j] = j == 6 ? 0 : random.uniform(0.5, 2);
        x(5, j) = NAN;
    }
    for (Size i = 0; i < n; ++i) {
        roots[i] = i == 5 ? 0 : std::pow(fall, i);
        x(i, 2) = static_cast<double>(1e12 + random.normal());
        x(i, 3) = i < n / 4 ? 7 : 0;
        x(i, 6) = NAN;
    }
    const Matrix framed = tabulate(n, p, [&](Size i, Size j) -> Real {
        if (i == 5 || j == 6) return 0;
        return ((x(i, j) - shift.origin[j]) - shift.offset[j]) * shift.scale[j] * roots[i];
    });
    const Matrix a = transposing ? transposed(framed) : framed;
    const Matrix r =
        tabulate(a.rows(), 1, [&](Size i, Size) { return transposing ? 1 : roots[i]; });
    const Expected products(inner_products(a, a), norm_products(a, a));
    const Expected sums(inner_products(a, r), norm_products(a, r));
    for (const bool by_rows : {false, true})
        for (const bool messy : {false, true}) {
            const Compressed stored(n, p, elements_of(x), by_rows, messy);
            const prinax::Gram gram = pair_gram(stored.view, shift, roots.data(), transposing, 1);
            EXPECT_TRUE(products.met_by(gram.products.view(), Type::float64, gram_units, true));
            EXPECT_TRUE(sums.met_by(prinax::view_of(gram.sums.data(), a.columns(), 1, 1, 1),
                                    Type::float64, gram_units));
        }
}

TEST(SparseGram, ByPairsIsAsAccurateAsCentringFirst) {
    for (const bool transposing : {false, true})
        for (const double fall : {1.0, 0.99, 0.5}) expect_pair_gram(transposing, fall);
}

TEST(SparseGram, ByPairsLosesLittleInLongSumsOfEqualTerms) {
    constexpr Size n = 300000;
    const Matrix x =
        tabulate(n, 2, [](Size i, Size j) { return i % 3 == 0 ? 0.1 + 0.6 * double(j) : 0.0; });
    const Shift shift(2, 0.125);
    const ExpectedGram expected(tabulate(n, 2, [&](Size i, Size j) { return x(i, j) - 0.125; }));
    for (const bool by_rows : {false, true})
        for (const int threads : {1, 3})
            EXPECT_TRUE(
                expected.met_by(pair_gram(Compressed(n, 2, elements_of(x), by_rows, false).view,
                                          shift, nullptr, false, threads),
                                Type::float64, gram_units));
}

TEST(SparseGram, ByPairsReportsWhatCancelledAndWhatUnderflowed) {
    const Compressed x(100, 3, {{0, 0, 1}, {1, 1, 1}}, true, false);
    const prinax::Gram gram = pair_gram(x.view, Shift(3, 0.5), nullptr, false, 1);
    EXPECT_EQ(gram.cancelled, 100 * 3 * 0.25);
    EXPECT_FALSE(gram.underflowed);
    const Compressed tiny(100, 3, {{0, 0, 1e-200}}, true, false);
    EXPECT_TRUE(pair_gram(tiny.view, Shift(3, 0), nullptr, false, 1).underflowed);
}

// Whole numbers less a half have exact sums, in any order. The first shape is shared by teams and
// the second by members, both by pairs; the third is spread out for the members of a team.
TEST(SparseGram, IsExactHoweverThreadsDivideIt) {
    for (const auto [n, p, count] :
         {std::array<Index, 3>{9000, 300, 30000}, {2000, 1400, 9000}, {120, 1000, 60000}}) {
        Random random(n);
        const std::vector<Element> elements = crowded(n, p, count, random);
        std::vector<double> products(p * p), sums(p);
        for (auto e = elements.begin(); e != elements.end(); ++e) {
            sums[e->column] += e->value;
            for (auto later = e; later != elements.end() && later->row == e->row; ++later)
                products[e->column * p + later->column] += e->value * later->value;
        }
        for (const bool by_rows : {false, true}) {
            const prinax::Gram gram = prinax::gram(Compressed(n, p, elements, by_rows, false).view,
                                                   Shift(p, 0.5).map(), nullptr, false, 3);
            EXPECT_EQ(gram.cancelled > 0, count < 50000) << n;
            Index wrong = 0;
            for (Index j = 0; j < p; ++j)
                for (Index i = 0; i <= j; ++i)
                    wrong +=
                        std::abs(gram.products(i, j) -
                                 (products[i * p + j] - (sums[i] + sums[j]) / 2 + double(n) / 4)) >
                        1e-10;
            EXPECT_EQ(wrong, 0) << n;
        }
    }
}

// With 16 vectors this long, a thread cannot afford a cross product of its own.
TEST(SparseProjection, IsExactHoweverThreadsDivideIt) {
    constexpr Index n = 5000, p = 60000;
    Random random(2);
    const std::vector<Element> elements = crowded(n, p, 40000, random);
    for (const Index q : {3, 16}) {
        prinax::Matrix v(p, q), y(n, q, 0.0), cross(p, q, 0.0);
        for (Index k = 0; k < q; ++k) {
            for (Index j = 0; j < p; ++j) v(j, k) = double(random.integer(-2, 2));
            std::fill_n(y.column(k), n, -0.5 * std::accumulate(v.column(k), v.column(k + 1), 0.0));
            for (const Element& e : elements) y(e.row, k) += e.value * v(e.column, k);
            std::fill_n(cross.column(k), p,
                        -0.5 * std::accumulate(y.column(k), y.column(k + 1), 0.0));
            for (const Element& e : elements) cross(e.column, k) += e.value * y(e.row, k);
        }
        const Shift shift(p, 0.5);
        for (const bool by_rows : {false, true})
            for (const bool messy : {false, true}) {
                const Compressed x(n, p, elements, by_rows, messy);
                const prinax::SparseOperand a(x.view, shift.map(), false, nullptr);
                prinax::SparseProjector project(a, q, true, 3);
                project(a, prinax::Matrix(p, q, 1.0)); // which must leave nothing behind
                const prinax::Projection found = project(a, v);
                EXPECT_TRUE(std::ranges::equal(found.cross.span(), cross.span())) << q;
                EXPECT_EQ(found.gram.products(0, 1),
                          std::inner_product(y.column(0), y.column(1), y.column(1), 0.0));
                prinax::Matrix product(n, q);
                EXPECT_TRUE(prinax::multiply(a, v.view(), {product.view()}, 3));
                EXPECT_TRUE(std::ranges::equal(product.span(), y.span())) << q;
            }
    }
}

struct LargeTotal {
    double sum = 0;
    double unused[7] = {};

    void merge(const LargeTotal& other) { sum += other.sum; }
};

// A thread can afford totals of its own for the first count of columns, but not for the second.
TEST(SparseShares, AddEachElementToItsColumnOnce) {
    for (const Index p : {500, 300000}) {
        Random random(p);
        const std::vector<Element> elements = crowded(900, p, 50000, random);
        std::vector<double> expected(p);
        for (const Element& e : elements) expected[e.column] += e.value * double(e.row);
        for (const bool by_rows : {false, true}) {
            prinax::Buffer<LargeTotal> totals(p, LargeTotal{});
            prinax::add_by_column(Compressed(900, p, elements, by_rows, !by_rows).view, totals, 3,
                                  [](LargeTotal& total, Index i, Index, double value) {
                                      total.sum += value * double(i);
                                  });
            EXPECT_TRUE(std::ranges::equal(totals, expected, {}, &LargeTotal::sum)) << p;
        }
    }
}

TEST(SparseShares, HoldNearlyEqualEntriesWhicheverWayTheLinesRun) {
    constexpr Index n = 20000, p = 5000;
    Random random(3);
    const std::vector<Element> elements = crowded(n, p, 300000, random);
    for (const bool by_rows : {false, true}) {
        const Compressed x(n, p, elements, by_rows, false);
        for (const Index parts : {2, 7, 64}) {
            const prinax::RowShares shares(x.view, parts);
            const auto before = [&](Index row) {
                return row + (std::ranges::lower_bound(elements, row, {}, &Element::row) -
                              elements.begin());
            };
            const Index even = before(n) / parts;
            for (Index part = 0; part < parts; ++part)
                EXPECT_LT(before(shares[part].end()) - before(shares[part].first),
                          (by_rows ? 1.1 : 1.5) * double(even));
        }
    }
}

TEST(SparseShares, LongWorkReportsItsProgressAndStopsWhenCancelled) {
    const Compressed x(1000, 1, {}, true, false);
    const prinax::Progress progress(
        {[](void*, std::int32_t, double done) { return std::int32_t{done >= 0.25}; }, nullptr});
    Index visited[2] = {};
    EXPECT_THROW(
        prinax::for_each_share(x.view, {.work = 1e11}, {.teams = 2},
                               [&](int team, prinax::Range rows) { visited[team] += rows.count; }),
        prinax::Error);
    EXPECT_NEAR(double(visited[0] + visited[1]), 250, 20);
}

} // namespace
} // namespace tests
