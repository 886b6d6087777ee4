// Every call on a model's rows takes every kind of input.
#include <cmath>

#include "stats/exact_rows.hpp"
#include "support/data.hpp"
#include "support/reader.hpp"
#include "support/sparse.hpp"

namespace tests {
namespace {

constexpr Size p = 6, k = 2;

struct Call {
    const char* name;
    Size columns; // of its output
    prinax_status (*run)(const prinax_model*, const prinax_view* x, const prinax_view* out);
};

constexpr Call calls[] = {
    {"project", p, [](auto m, auto x, auto out) { return prinax_project(m, x, out, 0, 1); }},
    {"impute", p, [](auto m, auto x, auto out) { return prinax_impute(m, x, out, 1); }},
    {"t2", 1,
     [](auto m, auto x, auto out) { return prinax_diagnose(m, x, nullptr, out, nullptr, 0, 1); }},
    {"q", 1,
     [](auto m, auto x, auto out) { return prinax_diagnose(m, x, nullptr, nullptr, out, 0, 1); }},
    {"contributions", p,
     [](auto m, auto x, auto out) {
         return prinax_contributions(m, x, PRINAX_SHARE_Q, out, 0, 1);
     }},
    {"log_likelihood", 1,
     [](auto m, auto x, auto out) { return prinax_log_likelihood(m, x, out, 1); }}};

Model example_model(prinax_missing rule) {
    return fit(with_means(ordinary_data(40, p), 3), {.components = k, .missing = rule});
}

// More rows than a reader's block holds.
Matrix many_rows() {
    const Matrix some = with_means(ordinary_data(41, p), 3);
    return tabulate(45000, p, [&](Size i, Size j) { return some(i % 41, j); });
}

Matrix result_of(const Call& call, const Model& model, const View& x) {
    Array out(x.rows, call.columns);
    require_ok(call.run(model.get(), x, output(out)));
    return out.values();
}

TEST(RowSources, AReaderAndSparseRowsGiveWhatTheArrayDoes) {
    const Model model = example_model(PRINAX_MISSING_ERROR);
    const Array x(many_rows()), few(with_constant_column(ordinary_data(9, p), 2, 0));
    Size turn = 0;
    for (const Call& call : calls) {
        SCOPED_TRACE(call.name);
        Reader reader(x, turn);
        Sparse sparse(few.values(), Type::float64, format_number(turn++));
        EXPECT_TRUE(
            near(result_of(call, model, reader.view()), result_of(call, model, input(x)), 1e-9));
        EXPECT_GT(reader.requests.size(), 1);
        EXPECT_TRUE(
            near(result_of(call, model, sparse.view()), result_of(call, model, input(few)), 1e-9));
    }
}

TEST(RowSources, AReadersRowsWithGapsAreCompleted) {
    const Model model = example_model(PRINAX_MISSING_DROP);
    const Array x(with_gaps(ordinary_data(30, p), 0.3));
    Reader reader(x, 1);
    Array q(30, 1);
    require_ok(prinax_diagnose(model.get(), reader.view(), nullptr, nullptr, output(q), 0, 0));
    EXPECT_TRUE(near(q.values(), exact_rows(model.get(), x.values(), k).q, 1e-9));
    EXPECT_TRUE(bad_data(prinax_log_likelihood(model.get(), reader.view(), output(q), 0), {"gap"}));
}

TEST(RowSources, AnErrorNamesTheRowOfTheWholeMatrix) {
    const Model model = example_model(PRINAX_MISSING_DROP);
    Array x(many_rows());
    x.set(44990, 4, INFINITY);
    Sparse sparse(3, p, {{2, 1, NAN}}, Type::float64, {});
    for (const Call& call : calls) {
        Reader reader(x, 0);
        Array out(x.rows(), call.columns), three(3, call.columns);
        EXPECT_TRUE(bad_data(call.run(model.get(), reader.view(), output(out)),
                             {"Inf at row 44990, column 4"}));
        EXPECT_TRUE(bad_data(call.run(model.get(), sparse.view(), output(three)),
                             {"NaN at row 2, column 1"}));
    }
}

// Column 0 is full, and its mean dwarfs its spread. Column 1 is masked.
TEST(RowSources, AFewSparseEntriesScoreAsAccuratelyAsDenseRows) {
    constexpr Size columns = 200, components = 70;
    Random random(1);
    std::vector<double> weights(columns, 1);
    weights[1] = 0;
    Size turn = 0;
    for (const Real mean : {0.0, 1e8, 1e15}) {
        const auto rows = [&](Size n, Real share) {
            return tabulate(n, columns, [&](Size, Size j) -> Real {
                const Real value = std::round(64 * random.normal()) / 8;
                return j == 0 ? mean + value : random.integer(1, 100) <= 100 * share ? value : 0;
            });
        };
        const Model model = fit(
            rows(80, 0.5), {.components = components, .scale = true, .column_weights = weights});
        for (Size repeat = 0; repeat < format_count / 2; ++repeat) {
            Matrix x = rows(2, 0.02);
            const Matrix exact = exact_rows(model.get(), x, components).scores,
                         dense = transform(model.get(), Array(x)).values();
            x(0, 1) = NAN;
            Sparse sparse(x, Type::float64, format_number(turn++));
            Array scores(2, components);
            require_ok(prinax_transform(model.get(), sparse.view(), output(scores), 0, 0, 0));
            // The exact rows know the centre only to float64's precision.
            EXPECT_TRUE(near(scores.values(), mean == 0 ? exact : dense, 1e-13)) << mean;
        }
    }
}

TEST(RowSources, TheInverseTransformTakesAReaderOfScores) {
    Reader reader(Array(b_scores()), 0);
    Array x(4, 3);
    require_ok(prinax_inverse_transform(fit(b_stacked()).get(), reader.view(), output(x), 0, 0, 0));
    EXPECT_TRUE(near(x.values(), b_stacked(), 1e-13));
}

} // namespace
} // namespace tests
