#include "support/search.hpp"

#include <algorithm>

#include "support/contract.hpp"
#include "support/data.hpp"
#include "support/doubles.hpp"
#include "support/sources.hpp"
#include "support/sparse.hpp"
#include "support/stream.hpp"
#include "support/structured.hpp"

namespace tests {
namespace {

TEST(Contract, HoldsInARandomSearch) {
    search(400, [](Random& random) {
        const Type type = draw_from(all_types, random);
        const Matrix x = draw_data(type, random);
        expect_contract_in(type, x, draw_settings(x, random));
    });
}

TEST(Contract, HoldsInARandomSearchOfNarrowTypes) {
    search(100, [](Random& random) {
        const Type type = draw_from(narrow_types, random);
        const Matrix x = filling(type, draw_data(Type::float32, random));
        expect_contract_in(type, x, draw_settings(x, random));
    });
}

TEST(Contract, HoldsInARandomSearchOfSparseData) {
    search(100, [](Random& random) {
        const Type type = draw_from(all_types, random);
        const Matrix full = draw_data(type, random);
        Matrix x = thinned(full, random.uniform(0.02, 1), random);
        for (Size j = 0; j < x.columns(); ++j)
            if (random.chance(0.1)) std::ranges::copy(full.column(j), x.column(j).begin());
        expect_sparse_contract(type, x, draw_settings(x, random),
                               random.integer(0, format_count - 1));
    });
}

// One fit to a case.
TEST(Contract, HoldsInARandomSearchOverWeightsGapsAndSources) {
    search(600, [](Random& random) {
        const bool is_long = random.chance(0.05), narrow = random.chance(0.15);
        Size p = log_uniform(1, is_long ? 7 : 24, random);
        Size n = is_long ? random.integer(400, 4000) : log_uniform(2, 200, random);
        if (p > 1 && random.chance(0.25)) std::swap(n, p);
        const Type type = narrow ? draw_from(narrow_types, random) : draw_from(all_types, random);
        Matrix x = draw_data(n, p, narrow ? Type::float32 : type, random);
        if (narrow) x = filling(type, x);
        Source source = draw_from(all_sources, random);
        if (random.chance(source == Source::sparse ? 0.7 : 0.05))
            x = thinned(x, random.uniform(0.02, 1), random);

        Settings settings = draw_settings_with_weights(x, type, random);
        if (!takes(source, settings) || p > 200) source = all_sources[random.integer(0, 1)];
        const bool folds = source >= Source::stream && random.chance(0.85) && p < 30;
        const Oracle oracle(x, type, settings,
                            folds ? repeats_for(x, log_uniform(1, 12, random)) : 1);
        settings.components = std::min(settings.components, std::ssize(oracle.exact().variances));
        settings.route =
            static_cast<prinax_route>(random.integer(PRINAX_ROUTE_AUTO, PRINAX_ROUTE_KRYLOV));
        EXPECT_TRUE(accepts_from(source, oracle, settings, random.integer(0, 1000000)));
    });
}

// Two fits share the reference's time. The first is dense, and has few components and its own
// choice of route, as most users' fits do.
void expect_contract_on_structured_data(Size order, Size length, Random& random) {
    const auto [n, p] = random.chance(0.6) ? std::pair(length, order) : std::pair(order, length);
    const Type type = draw_from(all_types, random);
    const auto [x, description] = draw_structured(n, p, type, random);
    SCOPED_TRACE(description);

    Settings settings = draw_settings(x, random);
    settings.threads = static_cast<int>(log_uniform(1, 16, random));
    if (random.chance(0.25)) {
        settings.row_weights = draw_steep_weights(n, type, random);
        settings.ddof = 0; // one row may have all the weight
    }
    const Oracle oracle(x, type, settings);

    Settings few = settings;
    few.components = log_uniform(1, 1 + static_cast<double>(order) / 8, random);
    few.fraction = 0;
    EXPECT_TRUE(accepts_from(Source::dense, oracle, few, random.integer(0, 1000000)));

    Source source = random.chance(0.3) ? Source::sparse : draw_from(all_sources, random);
    if (source >= Source::stream && p > 2 * n) source = Source::dense;
    if (random.chance(0.5) && length <= 4 * order) // the long side's Gram matrix may be asked for
        settings.route =
            static_cast<prinax_route>(random.integer(PRINAX_ROUTE_COVARIANCE, PRINAX_ROUTE_KRYLOV));
    const Size turn = random.integer(0, 1000000);
    if (random.chance(0.3)) settings.eigensolver = PRINAX_EIGENSOLVER_LAPACK;
    EXPECT_TRUE(accepts_from(source, oracle, settings, turn));
}

TEST(Contract, HoldsInARandomSearchOfStructuredData) {
    search(300, [](Random& random) {
        const Size order = log_uniform(2, 48, random);
        expect_contract_on_structured_data(
            order, log_uniform(static_cast<double>(order), 1000, random), random);
    });
}

TEST(LargeSearch, HoldsTheContractOnStructuredData) {
    search(40, [](Random& random) {
        const Size order = draw_large_order(random);
        const auto least = static_cast<double>(order);
        const double most = std::max(2 * least, 3e5 / least);
        const Size length = log_uniform(least, random.chance(0.25) ? most : 2 * least, random);
        expect_contract_on_structured_data(order, length, random);
    });
}

// At these orders a fit may try float32 arithmetic, and must notice when it falls short.
TEST(LargeSearch, HoldsTheContractNearTheLimitOfFloat32) {
    search(8, [](Random& random) {
        const Size order = log_uniform(200, 700, random);
        const auto least = static_cast<double>(order);
        const Size length = random.chance(0.2) ? order + random.integer(0, 8)
                                               : log_uniform(least, 3e6 / least, random);
        const auto [n, p] =
            random.chance(0.65) ? std::pair(length, order) : std::pair(order, length);
        const Structured data = draw_near_the_limit_of_float32(n, p, random);
        SCOPED_TRACE(data.description);

        Settings settings = draw_settings(data.x, random);
        settings.threads = static_cast<int>(log_uniform(1, 16, random));
        Settings few = settings;
        few.components = log_uniform(1, least / 4, random);
        few.fraction = 0;
        const Source source = random.chance(0.8) ? Source::dense : Source::reader;
        const Size turn = random.integer(0, 1000000);
        const auto verdict = [&](Arithmetic arithmetic) {
            const Oracle oracle(data.x, Type::float32, settings, 1, arithmetic);
            const auto first = accepts_from(Source::dense, oracle, few, turn);
            return first ? accepts_from(source, oracle, settings, turn + 1) : first;
        };
        // Where the quick arithmetic objects, the exact one decides.
        EXPECT_TRUE(verdict(in_doubles) ? testing::AssertionSuccess() : verdict({}));
    });
}

} // namespace
} // namespace tests
