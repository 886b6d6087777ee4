#include <cmath>
#include <thread>

#include "support/contract.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

TEST(Transform, ScoresNewRowsInEveryTypeAndLayout) {
    Size turn = 0;
    for (const Type fitted : all_types)
        for (const bool scale : {false, true}) {
            const Real mean = fitted == Type::float32 ? 1e5 : 1e12;
            const Settings settings{.components = 11, .scale = scale};
            const Oracle oracle(with_means(ordinary_data(60, 29), mean), fitted, settings);
            const Model model = fit(input(Array(oracle.data(), fitted)), settings);
            for (const Size rows : {1, 2, 3, 4, 53})
                for (const Type in : all_types)
                    for (const Type out : all_types)
                        for (const Layout layout : all_layouts) {
                            const Size used = 1 + ++turn % 11;
                            const bool whiten = turn % 2 == 0;
                            Random random(turn);
                            const Array x(with_means(random.normal(rows, 29), mean), in, layout);
                            Array scores(rows, used, out, layout_number(turn / 7));
                            require_ok(
                                prinax_transform(model.get(), input(x), output(scores), used,
                                                 whiten ? PRINAX_WHITEN_YES : PRINAX_WHITEN_NO, 0));
                            ASSERT_TRUE(
                                oracle.accepts_scores(model.get(), x.values(), scores, whiten))
                                << rows << " rows of " << in << " to " << out << ", " << layout;
                        }
        }
}

TEST(Transform, WhitensAsFittedUnlessToldOtherwise) {
    const Array b(b_stacked());
    const Matrix whitened =
        b_scores() * times({{1, 0, 0}, {0, 1.5, 0}, {0, 0, 3}}, std::sqrt(3.0L) / 42);
    for (const bool fitted : {false, true}) {
        const Model model = fit(input(b), {.whiten = fitted});
        for (const auto& [asked, whiten] : {std::pair(PRINAX_WHITEN_AS_FITTED, fitted),
                                            {PRINAX_WHITEN_NO, false},
                                            {PRINAX_WHITEN_YES, true}}) {
            Array scores(4, 3), back(4, 3);
            require_ok(prinax_transform(model.get(), input(b), output(scores), 0, asked, 0));
            EXPECT_TRUE(near(scores.values(), whiten ? whitened : b_scores(), 1e-13));
            require_ok(
                prinax_inverse_transform(model.get(), input(scores), output(back), 0, asked, 0));
            EXPECT_TRUE(near(back.values(), b_stacked(), 1e-13));
        }
    }
}

TEST(Transform, GivesTheSameBitsOnAnyNumberOfThreads) {
    Random random(1);
    for (const Type type : all_types) {
        const Array x(random.normal(4000, 30), type);
        const Model model = fit(input(x), {.components = 7});
        for (const int threads : {2, 64})
            EXPECT_TRUE(transform(model.get(), x, threads) == transform(model.get(), x, 1));
    }
}

TEST(Transform, Float32RowsFarFromTheFittedOnesDoNotOverflowOnTheWay) {
    const Settings settings{.whiten = true};
    const Oracle oracle(times(b_stacked(), 100), Type::float32, settings);
    const Model model = fit(input(Array(oracle.data(), Type::float32)), settings);
    const Array x(Matrix(5, 3, 3e38), Type::float32);
    EXPECT_TRUE(oracle.accepts_scores(model.get(), x.values(), transform(model.get(), x), true));
}

TEST(Transform, EveryCallTakesNoRows) {
    const Model model = fit(b_stacked(), {.components = 2});
    Array x(0, 3), scores(0, 2), densities(0, 1);
    View nothing = input(x);
    nothing.data = nullptr;
    EXPECT_EQ(prinax_transform(model.get(), nothing, output(scores), 0, 0, 0), PRINAX_OK);
    EXPECT_EQ(prinax_inverse_transform(model.get(), input(scores), output(x), 0, 0, 0), PRINAX_OK);
    EXPECT_EQ(prinax_project(model.get(), nothing, output(x), 0, 0), PRINAX_OK);
    EXPECT_EQ(prinax_log_likelihood(model.get(), nothing, output(densities), 0), PRINAX_OK);
    EXPECT_TRUE(x.gaps_untouched() && scores.gaps_untouched() && densities.gaps_untouched());
}

TEST(InverseTransform, UndoesTheAxesTheScalesAndTheCentre) {
    Random random(2);
    for (const Type type : all_types) {
        const Settings settings{.components = 9, .scale = true};
        const Oracle oracle(with_means(ordinary_data(40, 27), 30), type, settings);
        const Model model = fit(input(Array(oracle.data(), type)), settings);
        for (const Size rows : {1, 50})
            for (const Layout layout : all_layouts) {
                const Size used = random.integer(1, 9);
                const Array scores(random.normal(rows, used), type, layout_number(used));
                Array x(rows, 27, type, layout);
                require_ok(prinax_inverse_transform(model.get(), input(scores), output(x), used,
                                                    PRINAX_WHITEN_NO, 0));
                EXPECT_TRUE(near(x.values(), oracle.rows_with(scores.values(), model.get()),
                                 100 * unit_roundoff(type)));
                EXPECT_TRUE(x.gaps_untouched());
            }
    }
}

TEST(Project, RemovesTheLastComponentOfB) {
    Array projection(4, 3);
    require_ok(prinax_project(fit(b_stacked()).get(), input(Array(b_stacked())), output(projection),
                              2, 0));
    EXPECT_TRUE(near(projection.values(),
                     with_constant_column(b_scores(), 2, 0) * transposed(b_axes()), 1e-13));
}

TEST(Project, IsTheInverseOfTheScoresHoweverManyRowsThereAre) {
    Random random(3);
    for (const Type type : all_types) {
        const Settings settings{.scale = true, .whiten = true};
        const Oracle oracle(with_means(ordinary_data(40, 14), 30), type, settings);
        const Model model = fit(input(Array(oracle.data(), type)), settings);
        for (const Size rows : {1, 31, 12000}) {
            const Array x(with_means(random.normal(rows, 14), 33), type, layout_number(rows));
            Array projection(rows, 14, type, layout_number(rows + 1));
            require_ok(prinax_project(model.get(), input(x), output(projection), 12, 1));
            const Matrix scores = reference::standardise(x.values(), oracle.exact().columns) *
                                  leading_columns(axes_of(model.get()), 12);
            EXPECT_TRUE(near(projection.values(), oracle.rows_with(scores, model.get()),
                             100 * unit_roundoff(type)));
            EXPECT_TRUE(projection.gaps_untouched());
        }
    }
}

TEST(Project, OntoEveryAxisGivesBackDataWithAHugeMeanExactly) {
    for (const auto& [type, mean] : {std::pair(Type::float32, 1e6), {Type::float64, 1e14}}) {
        const Array x(with_means(ordinary_data(30, 5), mean), type);
        Array projection(30, 5, type);
        require_ok(prinax_project(fit(input(x)).get(), input(x), output(projection), 0, 0));
        EXPECT_TRUE(projection == x);
    }
}

// Past a million loadings, the first float32 transform rounds the axes, and others may wait for it.
TEST(Transform, ThreadsMayShareALargeFloat32ModelFromItsFirstUse) {
    Random random(4);
    const Array x(random.normal(4, 360000), Type::float32);
    const Model model = fit(input(x), {.components = 3});
    const Matrix centred = tabulate(x.rows(), x.columns(), [&](Size i, Size j) {
        return x(i, j) - prinax_model_means(model.get())[j];
    });
    const Matrix expected = centred * axes_of(model.get());
    std::vector<std::jthread> threads(3);
    for (std::jthread& thread : threads)
        thread = std::jthread(
            [&] { EXPECT_TRUE(near(transform(model.get(), x, 1).values(), expected, 0.1)); });
}

} // namespace
} // namespace tests
