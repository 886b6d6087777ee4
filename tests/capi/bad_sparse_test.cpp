#include <cmath>

#include "support/data.hpp"
#include "support/sparse.hpp"

namespace tests {
namespace {

// Its second row and its second column each hold entries 2 and 3.
Matrix example() { return {{1, 0, 2}, {0, 3, 4}, {5, 6, 0}, {0, 0, 7}}; }

void expect_every_call_refuses(const prinax_view* x, prinax_status status,
                               std::initializer_list<std::string> phrases) {
    Array scores(4, 3), covariance(3, 3);
    const Model model = fit(example());
    for (const prinax_route route : all_routes)
        EXPECT_TRUE(refused(try_fit(x, {.route = route}), status, phrases));
    EXPECT_TRUE(refused(prinax_covariance(x, nullptr, output(covariance)), status, phrases));
    EXPECT_TRUE(
        refused(prinax_transform(model.get(), x, output(scores), 0, 0, 0), status, phrases));
}

void expect_malformed(const prinax_view* x, std::initializer_list<std::string> phrases) {
    expect_every_call_refuses(x, PRINAX_ERROR_ARGUMENT, phrases);
}

TEST(BadSparse, TheFirstNaNOrInfIsNamedByRowAndColumn) {
    for (Size turn = 0; turn < format_count; ++turn)
        for (const auto& [bad, word] : {std::pair(NAN, "NaN"), {INFINITY, "Inf"}})
            for (const Type type : {Type::float64, Type::float32, Type::float16}) {
                Sparse x(4, 3, {{0, 0, 1}, {3, 0, bad}, {1, 2, bad}, {2, 1, 5}}, type,
                         format_number(turn));
                SCOPED_TRACE(testing::Message() << x.format << ", " << type);
                expect_every_call_refuses(x.view(), PRINAX_ERROR_DATA, {word, "row 1, column 2"});
            }
}

TEST(BadSparse, AnIndexOutOfRangeIsNamed) {
    for (Size turn = 0; turn < format_count; ++turn) {
        const Sparse good(example(), Type::float64, format_number(turn));
        const Format format = good.format;
        SCOPED_TRACE(testing::Message() << format);
        const Size end = format.base + (format.by_rows ? 3 : 4);
        const Size far = format.index_type == PRINAX_INT32 ? INT32_MIN : Size{1} << 32;
        for (const Size index : {Size{format.base - 1}, end, far})
            for (Size e = good.offsets[1]; e < good.offsets[2]; ++e) {
                Sparse x = good;
                x.indices[e - format.base] = index;
                expect_malformed(x.view(), {"index " + std::to_string(index),
                                            format.by_rows ? "row 1" : "column 1"});
            }
    }
}

TEST(BadSparse, OffsetsStartAtTheBaseAndNeitherFallNorPassTheEntries) {
    for (Size turn = 0; turn < format_count; ++turn) {
        const Sparse good(example(), Type::float64, format_number(turn));
        SCOPED_TRACE(testing::Message() << good.format);
        Sparse late = good, falling = good, negative = good, past = good;
        ++late.offsets[0];
        falling.offsets[2] = falling.offsets[1] - 1;
        negative.offsets[1] = -5;
        ++past.offsets.back();
        expect_malformed(late.view(), {"offsets that start at"});
        expect_malformed(falling.view(),
                         {"must not fall", good.format.by_rows ? "row 1" : "column 1"});
        expect_malformed(negative.view(), {"offsets", "-5"});
        expect_malformed(past.view(), {std::to_string(good.indices.size()) + " entries"});
    }
}

TEST(BadSparse, TheIndexTypeTheBaseTheValueTypeAndTheShapeAreChecked) {
    const Sparse good(example());
    for (const prinax_type type : {0, int{PRINAX_INT16}, int{PRINAX_FLOAT64}}) {
        Sparse x = good;
        x.format.index_type = type;
        expect_malformed(x.view(), {"index type " + std::to_string(type)});
    }
    for (const int base : {-1, 2}) {
        Sparse x = good;
        x.format.base = base;
        expect_malformed(x.view(), {"index base " + std::to_string(base)});
    }
    Sparse x = good;
    View unknown = x.view();
    unknown.type = 99;
    expect_malformed(unknown, {"type 99"});
    x.rows = -1;
    expect_malformed(x.view(), {"negative size"});
    EXPECT_TRUE(refused(try_fit(Sparse(Matrix(0, 3)).view()), PRINAX_ERROR_ARGUMENT, {"no rows"}));
    EXPECT_TRUE(
        refused(try_fit(Sparse(Matrix(3, 0)).view()), PRINAX_ERROR_ARGUMENT, {"no columns"}));
}

TEST(BadSparse, ArraysAreNeitherNullNorMisaligned) {
    const Sparse x(example());
    const auto view = [](const void* values, const void* indices, const void* offsets,
                         Size entries = 7) {
        View result{};
        prinax_view_csr(&result, values, PRINAX_FLOAT64, 4, 3, entries, indices, offsets,
                        PRINAX_INT64, 0);
        return result;
    };
    const void *values = x.values.data(), *indices = x.indices.data(), *offsets = x.offsets.data();
    const auto askew = [](const void* array) { return static_cast<const char*>(array) + 4; };
    expect_malformed(view(nullptr, indices, offsets), {"null values"});
    expect_malformed(view(values, nullptr, offsets), {"null indices"});
    expect_malformed(view(values, indices, nullptr), {"null offsets"});
    expect_malformed(view(askew(values), indices, offsets), {"values", "not aligned"});
    expect_malformed(view(values, askew(indices), offsets), {"indices", "not aligned"});
    expect_malformed(view(values, indices, askew(offsets)), {"offsets", "not aligned"});
    expect_malformed(view(values, indices, offsets, -1), {"-1 entries"});

    constexpr std::array<std::int64_t, 5> no_entries{};
    EXPECT_EQ(try_fit(view(nullptr, nullptr, no_entries.data(), 0)), PRINAX_OK);
}

TEST(BadSparse, AnOutputMayNotOverlapAnyOfTheArrays) {
    Sparse x(example());
    const Model model = fit(example());
    for (void* const array :
         std::array<void*, 3>{x.values.data(), x.indices.data(), x.offsets.data()}) {
        View scores{};
        prinax_view_output(&scores, array, PRINAX_FLOAT64, 4, 1, 1, 1);
        EXPECT_TRUE(refused(try_fit(x.view(), {.components = 1}, scores), PRINAX_ERROR_ARGUMENT,
                            {"scores overlaps"}));
        EXPECT_TRUE(refused(prinax_transform(model.get(), x.view(), scores, 1, 0, 0),
                            PRINAX_ERROR_ARGUMENT, {"scores overlaps"}));
    }
}

TEST(BadSparse, AnOutputMustBeDense) {
    Sparse sparse(example());
    EXPECT_TRUE(refused(
        prinax_transform(fit(example()).get(), input(Array(example())), sparse.view(), 0, 0, 0),
        PRINAX_ERROR_ARGUMENT, {"is sparse", "must be dense"}));
}

} // namespace
} // namespace tests
