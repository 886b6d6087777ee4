#include "support/search.hpp"

#include <algorithm>

#include "support/contract.hpp"
#include "support/data.hpp"
#include "support/sparse.hpp"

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

} // namespace
} // namespace tests
