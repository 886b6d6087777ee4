// With no route forced, data of up to 256 rows and 4 columns have their SVD taken directly.
#include "support/contract.hpp"
#include "support/data.hpp"
#include "support/search.hpp"

namespace tests {
namespace {

TEST(Tiny, ConstantCollinearAndPlanarPointsMeetTheContractInOnePass) {
    Random random(1);
    Size turn = 0;
    for (const Size n : {2, 3, 4, 30, 256})
        for (Size p = 1; p <= 4; ++p)
            for (Size rank = 0; rank <= p; ++rank)
                for (const Type type : all_types)
                    for (const Settings& settings : {Settings{},
                                                     {.components = 1},
                                                     {.fraction = 0.99},
                                                     {.center = false},
                                                     {.scale = true}}) {
                        const Matrix x =
                            with_means(with_spectrum(n, p, geometric(rank, 5), random), 100);
                        EXPECT_TRUE(
                            Oracle(x, type, settings)
                                .accepts_fit(layout_number(turn++), settings, PRINAX_ROUTE_SVD))
                            << "rank " << rank;
                        EXPECT_EQ(prinax_model_passes(fit(x, settings).get()), 1);
                    }
}

TEST(Tiny, TheLastAxisOfAPlaneIsItsNormal) {
    const Model model = fit(with_constant_column(b_scores(5), 2, 14) * transposed(b_axes()));
    EXPECT_EQ(prinax_model_rank(model.get()), 2);
    EXPECT_TRUE(near(axes_of(model.get()), b_axes(), 1e-14));
}

TEST(Tiny, MeetsTheContractInARandomSearch) {
    search(600, [](Random& random) {
        const Type type = draw_from(all_types, random);
        const Size n = random.integer(2, random.chance(0.5) ? 8 : 257), p = random.integer(1, 4);
        const Matrix x = draw_data(n, p, type, random);
        const Settings settings = draw_settings(x, random);
        EXPECT_TRUE(
            Oracle(x, type, settings).accepts_fit(draw_from(all_layouts, random), settings));
    });
}

} // namespace
} // namespace tests
