#include <cmath>
#include <numbers>

#include "support/contract.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

constexpr std::array halves{Type::float16, Type::bfloat16};

TEST(Narrow, EveryTypeIsFittedInEveryLayout) {
    Size turn = 0;
    for (const Type type : narrow_types)
        for (const auto& [n, p] : {std::pair(30, 3), {131, 37}, {21, 70}})
            for (const bool scale : {false, true}) {
                const Matrix x = filling(type, ordinary_data(n, p));
                const Oracle oracle(x, type, {.scale = scale});
                for (const Layout layout : all_layouts) {
                    const Settings settings{.scale = scale,
                                            .route = static_cast<prinax_route>(turn++ % 4)};
                    EXPECT_TRUE(oracle.accepts_fit(layout, settings));
                    EXPECT_TRUE(oracle.accepts_covariance(input(Array(x, type, layout)), settings));
                }
            }
}

TEST(Narrow, ASmallSpreadAtTheEndOfTheRangeCostsNoAccuracy) {
    Random random(1);
    for (const Type type :
         {Type::int8, Type::uint8, Type::int16, Type::uint16, Type::int32, Type::int64})
        for (const auto& [n, p] : {std::pair(2000, 9), {9, 300}}) {
            const Matrix x = tabulate(n, p, [&](Size, Size j) {
                const Real step = random.chance(0.03) ? 1 : 0;
                return j % 2 == 0 ? highest(type) - step : lowest(type) + step;
            });
            for (const Settings& settings : {Settings{}, {.center = false}, {.scale = true}})
                expect_contract_in(type, with_constant_column(x, 3, highest(type)), settings);
        }
}

// For a model that keeps every component, of data that were not scaled.
Matrix log_densities(const Matrix& scores, const reference::Pca& exact) {
    return tabulate(scores.rows(), 1, [&](Size i, Size) {
        Real total = 0;
        for (Size j = 0; j < scores.columns(); ++j)
            total += std::log(2 * std::numbers::pi_v<Real> * exact.variances[j]) +
                     scores(i, j) * scores(i, j) / exact.variances[j];
        return -total / 2;
    });
}

TEST(Narrow, EveryCallThatAppliesAModelReadsEveryTypeInEveryLayout) {
    constexpr Size n = 67, p = 35, used = 11;
    for (const Type type : narrow_types) {
        const Oracle oracle(filling(type, ordinary_data(n, p)), type);
        const Matrix& data = oracle.data();
        const Model owner = fit(input(Array(data, type)));
        const prinax_model* const model = owner.get();
        const Matrix exact_scores = oracle.exact().standardised * axes_of(model);
        const Matrix projected = oracle.rows_with(leading_columns(exact_scores, used), model);
        const Real size = std::sqrt(oracle.exact().total_variance);
        for (const Layout layout : all_layouts)
            for (const Type out : all_types) {
                SCOPED_TRACE(testing::Message() << type << " to " << out << ", " << layout);
                const Real tolerance =
                    100 * std::max(unit_roundoff(out), contract_for(type).u) * size;
                const Array x(data, type, layout);
                Array scores(n, used, out), rows(n, p, out), densities(n, 1);
                require_ok(prinax_transform(model, input(x), output(scores), used, 0, 0));
                EXPECT_TRUE(oracle.accepts_scores(model, data, scores, false));
                require_ok(prinax_project(model, input(x), output(rows), used, 0));
                EXPECT_TRUE(near(rows.values(), projected, tolerance));
                require_ok(prinax_inverse_transform(model, input(x), output(rows), 0, 0, 0));
                EXPECT_TRUE(near(rows.values(), oracle.rows_with(data, model), tolerance));
                require_ok(prinax_log_likelihood(model, input(x), output(densities), 0));
                EXPECT_TRUE(near(densities.values(), log_densities(exact_scores, oracle.exact()),
                                 p * contract_for(type).tau));
            }
    }
}

TEST(Narrow, AModelKeepsItsTypeWhenSaved) {
    for (const Type type : narrow_types) {
        const Oracle oracle(filling(type, ordinary_data(20, 6)), type);
        const Bytes bytes = saved(fit(input(Array(oracle.data(), type))).get());
        prinax_model* loaded = nullptr;
        require_ok(prinax_model_load_buffer(bytes.data(), std::ssize(bytes), &loaded));
        EXPECT_TRUE(oracle.accepts(Model(loaded).get(), {}));
    }
}

TEST(Narrow, TheTestsOwnHalvesHaveThePublishedValues) {
    EXPECT_EQ(half_value(Type::float16, 0x0001), 0x1p-24);
    EXPECT_EQ(half_value(Type::float16, 0x3C00), 1);
    EXPECT_EQ(half_value(Type::float16, 0xFBFF), -65504);
    EXPECT_EQ(half_value(Type::bfloat16, 0x4049), 3.140625);
    EXPECT_EQ(half_value(Type::bfloat16, 0xFF80), -INFINITY);
}

// A model whose score is the value of its one column.
Model identity_model() { return fit(Matrix{{1}, {-1}}); }

View column_of(const std::uint16_t* bits, Size count, Type type) {
    View view{};
    prinax_view_dense(&view, bits, static_cast<prinax_type>(type), count, 1, 1, 1);
    return view;
}

TEST(Narrow, EveryFiniteHalfIsReadExactly) {
    for (const Type type : halves) {
        std::vector<std::uint16_t> patterns;
        for (int bits = 0; bits <= UINT16_MAX; ++bits)
            if (std::isfinite(half_value(type, bits))) patterns.push_back(bits);
        const Size count = std::ssize(patterns);
        const Matrix exact =
            tabulate(count, 1, [&](Size i, Size) { return half_value(type, patterns[i]); });
        View x = column_of(patterns.data(), count, type);
        for (const Type out : all_types) {
            Array scores(count, 1, out);
            require_ok(prinax_transform(identity_model().get(), x, output(scores), 0, 0, 0));
            EXPECT_TRUE(near(scores.values(), exact, 0)) << type << " to " << out;
        }
        std::swap(x.rows, x.columns);
        const Model of_one_row = fit(x, {.ddof = 0});
        EXPECT_TRUE(near(row_of(prinax_model_means(of_one_row.get()), count), transposed(exact), 0))
            << type;
    }
}

TEST(Narrow, EveryHalfThatIsNaNOrInfIsRefused) {
    const Model model = identity_model();
    for (const Type type : halves)
        for (int bits = 0; bits <= UINT16_MAX; ++bits) {
            const double value = half_value(type, bits);
            if (std::isfinite(value)) continue;
            std::array<std::uint16_t, 300> column{};
            const Size row = bits % std::ssize(column);
            column[row] = bits;
            const View x = column_of(column.data(), std::ssize(column), type);
            Array scores(x.rows, 1, all_types[bits % 2]);
            const std::string named =
                (std::isnan(value) ? "NaN at row " : "Inf at row ") + std::to_string(row);
            ASSERT_TRUE(refused(try_fit(x), PRINAX_ERROR_DATA, {named})) << bits;
            ASSERT_TRUE(refused(prinax_transform(model.get(), x, output(scores), 0, 0, 0),
                                PRINAX_ERROR_DATA, {named}))
                << bits;
        }
}

void expect_first_singular_value(const View& x, Settings settings, Real expected) {
    const auto type = static_cast<Type>(x.type);
    settings.components = 1;
    const Real found = prinax_model_singular_values(fit(x, settings).get())[0];
    EXPECT_LE(std::abs(found - expected), contract_for(type).tau * expected)
        << x.rows << " x " << x.columns << " of " << type;
}

// An int32 holds 2^17 squares of 128, and the sum of 2^24 of them.
TEST(Narrow, NoSumOfExtremeValuesOverflows) {
    constexpr Size many = 300000, very_many = (Size{1} << 24) + 1001;
    for (const Type type : narrow_types) {
        const Real low = lowest(type), high = highest(type);
        const Array ends(Matrix{{low, high}}, type);
        View tall = input(ends);
        tall.rows = high < 256 ? very_many : many;
        tall.row_stride = 0;
        expect_first_singular_value(tall, {.center = false},
                                    std::sqrt(Real(tall.rows)) * std::hypot(low, high));

        View wide = input(ends);
        wide.rows = 2;
        wide.columns = many;
        wide.row_stride = 1;
        wide.column_stride = 0;
        expect_first_singular_value(wide, {}, std::sqrt(Real{many} / 2) * (high - low));

        const Array by_turns(
            tabulate(many, 1, [&](Size i, Size) { return i % 2 == 0 ? low : high; }), type);
        View repeated = input(by_turns);
        repeated.columns = 9;
        repeated.column_stride = 0;
        expect_first_singular_value(repeated, {}, 3 * std::sqrt(Real{many}) * (high - low) / 2);
    }
}

TEST(Narrow, NoCallWritesANarrowOutput) {
    const Array b(b_stacked());
    const Model owner = fit(input(b));
    const prinax_model* const model = owner.get();
    const auto wants_float = [](prinax_status status) {
        return refused(status, PRINAX_ERROR_ARGUMENT, {"must be float64 or float32"});
    };
    for (const Type type : narrow_types) {
        Array rows(4, 3, type), square(3, 3, type), column(4, 1, type);
        EXPECT_TRUE(wants_float(try_fit(input(b), {}, output(rows))));
        EXPECT_TRUE(wants_float(prinax_covariance(input(b), nullptr, output(square))));
        EXPECT_TRUE(wants_float(prinax_transform(model, input(b), output(rows), 0, 0, 0)));
        EXPECT_TRUE(wants_float(prinax_inverse_transform(model, input(b), output(rows), 0, 0, 0)));
        EXPECT_TRUE(wants_float(prinax_project(model, input(b), output(rows), 0, 0)));
        EXPECT_TRUE(wants_float(prinax_log_likelihood(model, input(b), output(column), 0)));
        EXPECT_TRUE(wants_float(prinax_model_copy_axes(model, output(square))));
        EXPECT_TRUE(wants_float(prinax_model_covariance(model, output(square), 0)));
        EXPECT_TRUE(wants_float(prinax_model_precision(model, output(square), 0)));
    }
}

} // namespace
} // namespace tests
