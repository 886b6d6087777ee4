// Each kind of bad input gets its status, and a sentence that names the cause.
#include <cmath>
#include <functional>
#include <limits>

#include "support/api.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

constexpr double nan = std::numeric_limits<double>::quiet_NaN();
constexpr double inf = std::numeric_limits<double>::infinity();
constexpr Size huge = std::numeric_limits<Size>::max();

// A call that reads a 4 x 3 matrix and writes another, with the names that it gives them.
struct Call {
    std::string in;
    std::string out;
    Size out_rows;
    Size out_columns;
    std::function<prinax_status(const prinax_view*, const prinax_view*)> run;
};

class BadInput : public testing::Test {
protected:
    const Array b{b_stacked()};
    const Model owner = fit(input(b));
    const prinax_model* const model = owner.get();
    const Workspace workspace = make_workspace();
    const prinax_model* borrowed = nullptr;

    using In = const prinax_view*;
    const std::vector<Call> calls{
        {"x", "scores", 4, 3, [](In x, In out) { return try_fit(x, {}, out); }},
        {"x", "scores", 4, 3,
         [this](In x, In out) {
             return prinax_workspace_fit(workspace.get(), x, nullptr, &borrowed, out);
         }},
        {"x", "covariance", 3, 3, [](In x, In out) { return prinax_covariance(x, nullptr, out); }},
        {"x", "scores", 4, 3,
         [this](In x, In out) { return prinax_transform(model, x, out, 0, 0, 0); }},
        {"scores", "x", 4, 3,
         [this](In x, In out) { return prinax_inverse_transform(model, x, out, 0, 0, 0); }},
        {"x", "projection", 4, 3,
         [this](In x, In out) { return prinax_project(model, x, out, 0, 0); }},
        {"x", "log_likelihood", 4, 1,
         [this](In x, In out) { return prinax_log_likelihood(model, x, out, 0); }}};

    // Every call refuses its input once it has been changed so, and its output too.
    void expect_view_refused(const std::function<void(View&)>& change, const std::string& phrase) {
        for (const Call& call : calls) {
            Array out(call.out_rows, call.out_columns);
            View changed = input(b);
            change(changed);
            EXPECT_TRUE(bad_argument(call.run(changed, output(out)), {call.in + " ", phrase}));
            change(changed = output(out));
            EXPECT_TRUE(bad_argument(call.run(input(b), changed), {call.out + " ", phrase}));
        }
    }
};

TEST_F(BadInput, ANullPointerIsNamed) {
    Array square(3, 3), out(4, 3);
    const View x = input(b);
    prinax_model* made = nullptr;
    for (const Call& call : calls)
        EXPECT_TRUE(bad_argument(call.run(nullptr, output(out)), {call.in + " is null"}));
    for (const Call& call : std::span(calls).subspan(2))
        EXPECT_TRUE(bad_argument(call.run(x, nullptr), {call.out + " is null"}));

    const auto names = [](prinax_status status, const std::string& name) {
        return bad_argument(status, {name + " is null"});
    };
    EXPECT_TRUE(names(prinax_kernel_set(nullptr), "name"));
    EXPECT_TRUE(names(prinax_options_create(nullptr), "options"));
    EXPECT_TRUE(names(prinax_workspace_create(nullptr), "workspace"));
    EXPECT_TRUE(names(prinax_fit(x, nullptr, nullptr, nullptr), "model"));
    EXPECT_TRUE(names(prinax_workspace_fit(nullptr, x, nullptr, &borrowed, nullptr), "workspace"));
    EXPECT_TRUE(
        names(prinax_workspace_fit(workspace.get(), x, nullptr, nullptr, nullptr), "model"));
    EXPECT_TRUE(names(prinax_transform(nullptr, x, output(out), 0, 0, 0), "model"));
    EXPECT_TRUE(names(prinax_inverse_transform(nullptr, x, output(out), 0, 0, 0), "model"));
    EXPECT_TRUE(names(prinax_project(nullptr, x, output(out), 0, 0), "model"));
    EXPECT_TRUE(names(prinax_log_likelihood(nullptr, x, output(out), 0), "model"));
    EXPECT_TRUE(names(prinax_model_covariance(nullptr, output(square), 0), "model"));
    EXPECT_TRUE(names(prinax_model_covariance(model, nullptr, 0), "covariance"));
    EXPECT_TRUE(names(prinax_model_precision(nullptr, output(square), 0), "model"));
    EXPECT_TRUE(names(prinax_model_precision(model, nullptr, 0), "precision"));
    EXPECT_TRUE(names(prinax_model_copy_axes(nullptr, output(square)), "model"));
    EXPECT_TRUE(names(prinax_model_copy_axes(model, nullptr), "axes"));
    EXPECT_TRUE(names(prinax_model_save(nullptr, "unwritten"), "model"));
    EXPECT_TRUE(names(prinax_model_save(model, nullptr), "path"));
    EXPECT_TRUE(names(prinax_model_load(nullptr, &made), "path"));
    EXPECT_TRUE(names(prinax_model_load("unread", nullptr), "model"));
    EXPECT_TRUE(names(prinax_model_save_buffer(nullptr, out.data(), 8), "model"));
    EXPECT_TRUE(names(prinax_model_save_buffer(model, nullptr, 1000), "buffer"));
    EXPECT_TRUE(names(prinax_model_load_buffer(nullptr, 1000, &made), "buffer"));
    EXPECT_TRUE(names(prinax_model_load_buffer(out.data(), 8, nullptr), "model"));
}

TEST_F(BadInput, AViewThatDescribesNoMatrixIsRefused) {
    expect_view_refused([](View& v) { v = {}; }, "not filled by a prinax_view constructor");
    expect_view_refused([](View& v) { v.type = 99; }, "unknown element type 99");
    expect_view_refused([](View& v) { v.type = 0; }, "unknown element type 0");
    expect_view_refused([](View& v) { v.data = nullptr; }, "null data pointer");
    expect_view_refused([](View& v) { v.data = static_cast<const char*>(v.data) + 4; },
                        "not aligned to 8 bytes");
}

TEST_F(BadInput, NegativeAndOverflowingSizesAreRefused) {
    expect_view_refused([](View& v) { v.rows = -4; }, "negative size: -4 x");
    expect_view_refused([](View& v) { v.columns = -huge - 1; }, "negative size");
    expect_view_refused([](View& v) { v.rows = huge; }, "too large: 9223372036854775807 x");
    expect_view_refused([](View& v) { v.rows = v.columns = Size{1} << 32; }, "too large");
    expect_view_refused([](View& v) { v.row_stride = huge; }, "strides too large");
    expect_view_refused([](View& v) { v.row_stride = -huge - 1; }, "strides too large");
}

TEST_F(BadInput, AnOutputMustBeWritableAndOfTheRightShape) {
    for (const Call& call : calls) {
        const Size rows = call.out_rows, columns = call.out_columns;
        const std::string shape = std::to_string(rows) + " x " + std::to_string(columns);
        Array right(rows, columns), short_one(rows - 1, columns), wide(rows, columns + 1);
        EXPECT_TRUE(bad_argument(call.run(input(b), input(right)), {call.out, "not writable"}));
        for (Array* const out : {&short_one, &wide})
            EXPECT_TRUE(
                bad_argument(call.run(input(b), output(*out)), {call.out, "must be " + shape}));
        View folded = output(right);
        folded.row_stride = columns - 1;
        EXPECT_TRUE(bad_argument(call.run(input(b), folded), {call.out, "its elements overlap"}));
    }
    Array two(4, 2);
    EXPECT_TRUE(bad_argument(try_fit(input(b), {.fraction = 0.9}, output(two)), {"must be 4 x 3"}));
    EXPECT_TRUE(
        bad_argument(prinax_model_copy_axes(model, output(two)), {"axes", "must be 3 x 3"}));
}

// B in the first rows and columns of a larger array, and an output elsewhere in it.
struct SharedArray {
    Array whole{tabulate(9, 8, [](Size i, Size j) { return b_stacked()(i % 4, j % 3); })};

    View section(Size row, Size column, Size rows, Size columns) {
        View view = output(whole);
        view.data = static_cast<const double*>(view.data) + row * whole.columns() + column;
        view.rows = rows;
        view.columns = columns;
        return view;
    }
};

TEST_F(BadInput, AnOutputIsRefusedExactlyWhenItSharesAnElementWithTheInput) {
    for (const Call& call : calls)
        for (Size row = 0; row <= 5; ++row)
            for (Size column = 0; column <= 5; ++column) {
                SharedArray array;
                const prinax_status status =
                    call.run(array.section(0, 0, 4, 3),
                             array.section(row, column, call.out_rows, call.out_columns));
                if (row < 4 && column < 3)
                    EXPECT_TRUE(bad_argument(status, {call.out + " overlaps the input"}));
                else
                    EXPECT_EQ(status, PRINAX_OK) << row << ", " << column;
            }
}

TEST_F(BadInput, NaNAndInfAreNamedByEveryCall) {
    for (const Call& call : calls)
        for (const Type type : all_types)
            for (const auto& [value, word] : {std::pair(nan, "NaN"), {inf, "Inf"}, {-inf, "Inf"}}) {
                Array x(b_stacked(), type), out(call.out_rows, call.out_columns, type);
                x.set(2, 1, value);
                EXPECT_TRUE(bad_data(call.run(input(x), output(out)),
                                     {call.in + " holds " + word + " at row 2, column 1"}));
                EXPECT_EQ(prinax_last_error_one_based(),
                          call.in + " holds " + word + " at row 3, column 2" +
                              (call.in == "x" && std::string(word) == "NaN"
                                   ? ": to go on with gaps, fit with missing set to drop or impute"
                                   : ""));
            }
}

TEST_F(BadInput, TheFirstOfSeveralBadValuesIsNamedOnEveryRoute) {
    Random random(1);
    for (const auto& [n, p] : {std::pair(3000, 5), {5, 3000}, {150, 110}}) {
        const Matrix clean = with_constant_column(random.normal(n, p), 2, 1);
        for (const Type type : all_types)
            for (const prinax_route route : all_routes)
                for (const auto& [row, column] : {std::pair(0, 0), {n / 2, 2}, {n - 1, p - 1}}) {
                    Array x(clean, type, layout_number(row + route));
                    x.set(row, column, route % 2 == 0 ? nan : inf);
                    x.set(row, p - 1, -inf);
                    if (row + 1 < n) x.set(row + 1, 0, nan);
                    EXPECT_TRUE(bad_data(
                        try_fit(input(x), {.components = 2, .route = route}),
                        {"at row " + std::to_string(row) + ", column " + std::to_string(column)}));
                }
    }
}

TEST_F(BadInput, NaNIsFoundInAColumnThatTheModelIgnores) {
    Array x(with_constant_column(b_stacked(), 1, 5)), scores(4, 1);
    const Model ignoring = fit(input(x), {.components = 1});
    x.set(3, 1, nan);
    EXPECT_TRUE(bad_data(prinax_transform(ignoring.get(), input(x), output(scores), 0, 0, 0),
                         {"NaN at row 3, column 1"}));
}

TEST_F(BadInput, VariancesThatOverflowAreAnErrorOnEveryRoute) {
    for (const Real size : {1e200L, 7e306L}) {
        const Array x(times(b_stacked(), size));
        for (const prinax_route route : all_routes)
            EXPECT_TRUE(bad_data(try_fit(input(x), {.route = route}), {"variance", "overflow"}));
        Array square(3, 3);
        EXPECT_TRUE(bad_data(prinax_covariance(input(x), nullptr, output(square)), {"overflow"}));
    }
}

TEST_F(BadInput, AResultTooLargeForItsOutputIsAnError) {
    const Array x(times(b_stacked(), 1e50));
    for (const Call& call : calls) {
        Array out(call.out_rows, call.out_columns, Type::float32);
        EXPECT_TRUE(bad_data(call.run(input(x), output(out)), {call.out + " overflows float32"}));
    }
}

TEST_F(BadInput, DataTooSmallForTheFitSayWhichWay) {
    EXPECT_TRUE(bad_argument(try_fit(input(Array(0, 3))), {"no rows"}));
    EXPECT_TRUE(bad_argument(try_fit(input(Array(4, 0))), {"no columns"}));
    EXPECT_TRUE(
        bad_argument(try_fit(input(Array(Matrix(1, 3)))), {"too few rows", "1 row", "ddof = 1"}));
    EXPECT_TRUE(bad_argument(try_fit(input(b), {.ddof = 4}), {"too few rows", "ddof = 4"}));
    EXPECT_TRUE(
        bad_argument(try_fit(input(b), {.components = 4}), {"components is 4", "at most 3"}));
}

TEST_F(BadInput, AnOptionsLengthMustBeTheNumberOfColumns) {
    EXPECT_TRUE(bad_argument(try_fit(input(b), {.center_vector = {1, 2}}),
                             {"center has length 2", "3 columns"}));
    EXPECT_TRUE(bad_argument(try_fit(input(b), {.scale_vector = {1, 2, 3, 4}}),
                             {"scale has length 4", "3 columns"}));
    EXPECT_TRUE(
        bad_argument(try_fit(input(b), {.names = {"a"}}), {"names has length 1", "3 columns"}));
}

TEST_F(BadInput, ApplyingAModelChecksItsColumnsAndItsCounts) {
    Array out(4, 3);
    const Array narrow(Matrix(4, 2));
    for (const Call& call : std::span(calls).subspan(3))
        EXPECT_TRUE(
            bad_argument(call.run(input(narrow), output(out)), {call.in + " has 2 columns"}));
    const auto transform_with = [&](Size components, prinax_whitening whitening, int threads) {
        return prinax_transform(model, input(b), output(out), components, whitening, threads);
    };
    EXPECT_TRUE(bad_argument(transform_with(4, 0, 0), {"components is 4", "the model has 3"}));
    EXPECT_TRUE(bad_argument(transform_with(-1, 0, 0), {"components is -1"}));
    EXPECT_TRUE(bad_argument(transform_with(0, 3, 0), {"whitening is 3"}));
    EXPECT_TRUE(bad_argument(transform_with(0, 0, -1), {"threads is -1"}));
    EXPECT_TRUE(bad_argument(transform_with(0, 0, 4097), {"threads is 4097"}));
}

TEST_F(BadInput, ASetterRefusesWhatNoDataCouldMakeValidAndChangesNothing) {
    const Settings settings{.components = 2,
                            .center_vector = {1, 2, 3},
                            .scale_vector = {3, 2, 1},
                            .names = {"a", "b", "c"}};
    const Options options = make_options(settings);
    prinax_options* const o = options.get();
    EXPECT_TRUE(bad_argument(prinax_options_set_components(nullptr, 1), {"options is null"}));
    EXPECT_TRUE(bad_argument(prinax_options_set_components(o, -1), {"components is -1"}));
    for (const double fraction : {0.0, -0.5, 1.5, nan})
        EXPECT_TRUE(bad_argument(prinax_options_set_fraction(o, fraction), {"fraction is"}));
    for (const double ddof : {-1.0, inf, nan})
        EXPECT_TRUE(bad_argument(prinax_options_set_ddof(o, ddof), {"ddof is"}));
    for (const int threads : {-1, 4097})
        EXPECT_TRUE(bad_argument(prinax_options_set_threads(o, threads), {"threads is"}));
    for (const int route : {-1, 99})
        EXPECT_TRUE(bad_argument(prinax_options_set_route(o, route), {"route is"}));
    for (const double value : {nan, inf})
        EXPECT_TRUE(
            bad_argument(prinax_options_set_center_vector(o, std::array{1.0, value}.data(), 2),
                         {"center is", "column 1"}));
    for (const double value : {0.0, -1.0, 1e-320, nan, inf})
        EXPECT_TRUE(
            bad_argument(prinax_options_set_scale_vector(o, std::array{1.0, value}.data(), 2),
                         {"scale is", "column 1"}));
    for (const auto set : {prinax_options_set_center_vector, prinax_options_set_scale_vector}) {
        EXPECT_TRUE(bad_argument(set(o, nullptr, 3), {"is null"}));
        for (const Size length : {Size{0}, Size{-1}, huge})
            EXPECT_TRUE(bad_argument(set(o, &inf, length), {"has length"}));
    }
    const std::array<const char*, 2> names{"a", nullptr};
    EXPECT_TRUE(
        bad_argument(prinax_options_set_column_names(o, names.data(), 2), {"column 1 is null"}));
    EXPECT_TRUE(bad_argument(prinax_options_set_column_names(o, nullptr, 2), {"names is null"}));
    EXPECT_TRUE(bad_argument(prinax_options_set_column_names(o, names.data(), -1), {"is -1"}));

    require_ok(prinax_workspace_fit(workspace.get(), input(b), o, &borrowed, nullptr));
    EXPECT_EQ(saved(borrowed), saved(fit(input(b), settings).get()));
}

} // namespace
} // namespace tests
