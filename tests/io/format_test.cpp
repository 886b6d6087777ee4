// Saved models as bytes. The offsets here are those of docs/format.md.
#include <bit>
#include <cmath>

#include "forging.hpp"
#include "support/api.hpp"
#include "support/data.hpp"

namespace tests {
namespace {

// Four columns, one of them constant, and two components.
const Settings settings{.components = 2,
                        .scale = true,
                        .ddof = 0.5,
                        .whiten = true,
                        .route = PRINAX_ROUTE_SVD,
                        .names = {"a", "", "long", "\u00b5"}};
Model small_model() {
    return fit(input(Array(with_constant_column(ordinary_data(9, 4), 1, 5), Type::float32)),
               settings);
}

Bytes forged(Size offset, int width, std::uint64_t value) {
    static const Bytes genuine = saved(small_model().get());
    Bytes bytes = genuine;
    put(bytes, offset, width, value);
    return with_valid_checksum(bytes);
}

Model loaded(const Bytes& bytes) {
    prinax_model* model = nullptr;
    require_ok(prinax_model_load_buffer(bytes.data(), std::ssize(bytes), &model));
    return Model(model);
}

testing::AssertionResult unloadable(const Bytes& bytes,
                                    std::initializer_list<std::string> phrases) {
    prinax_model* model = nullptr;
    const prinax_status status = prinax_model_load_buffer(bytes.data(), std::ssize(bytes), &model);
    if (Model(model)) return testing::AssertionFailure() << "it loaded";
    return refused(status, PRINAX_ERROR_FORMAT, phrases);
}

TEST(Format, TheTestsChecksumIsTheStandardOne) {
    EXPECT_EQ(crc32(Bytes{'1', '2', '3', '4', '5', '6', '7', '8', '9'}), 0xCBF43926);
}

TEST(Format, TheBytesAreLaidOutAsDocumented) {
    const Model owner = small_model();
    const prinax_model* const m = owner.get();
    const Bytes found = saved(m);
    constexpr Size p = 4, k = 2, names = 11;

    Bytes expected{0x89, 'P', 'R', 'I', 'N', 'A', 'X', '\n'};
    const auto append = [&](int width, std::initializer_list<std::uint64_t> values) {
        for (const std::uint64_t value : values) {
            expected.resize(expected.size() + width);
            put(expected, std::ssize(expected) - width, width, value);
        }
    };
    const auto append_all = [&](Size count, std::initializer_list<const double*> arrays) {
        for (const double* const array : arrays)
            for (Size i = 0; i < count; ++i) append(8, {bits_of(array[i])});
    };
    append(4, {2, 1});
    append(8, {188 + 57 * p + 25 * k + 8 * k * p + names, 9, p, k, names, 0, p, 0});
    append(4, {PRINAX_FLOAT32, PRINAX_ROUTE_SVD, 2, 1, PRINAX_MISSING_ERROR, 0});
    append(8, {bits_of(0.5), bits_of(prinax_model_total_variance(m)),
               bits_of(prinax_model_noise_variance(m)), bits_of(9)});
    // Of the two components left out one is null, so each of the tail's ratios is the other's
    // variance.
    for (int ratio = 0; ratio < 3; ++ratio) {
        const std::uint64_t bits = get(found, std::ssize(expected), 8);
        EXPECT_NEAR(std::bit_cast<double>(bits), 2 * prinax_model_noise_variance(m), 1e-12);
        append(8, {bits});
    }
    append(8, {bits_of(prinax_model_fill_value(m)), bits_of(1)});
    append(4, {PRINAX_ADJUSTMENT_FITTED, PRINAX_ADJUSTMENT_FITTED});
    append_all(p, {prinax_model_means(m), prinax_model_center(m)});
    for (Size j = 0; j < p; ++j) {
        // No call reads the centre's low part, which is below its last place.
        const std::uint64_t low = get(found, std::ssize(expected), 8);
        EXPECT_LE(std::abs(std::bit_cast<double>(low)),
                  0x1p-53 * std::abs(prinax_model_center(m)[j]));
        append(8, {low});
    }
    append_all(p, {prinax_model_scales(m), prinax_model_column_weights(m),
                   prinax_model_column_variances(m), prinax_model_column_ratios(m)});
    append_all(
        k, {prinax_model_singular_values(m), prinax_model_variances(m), prinax_model_ratios(m)});
    append_all(k * p, {prinax_model_axes(m)});
    append(1, {0, 1, 0, 0, 0, 0});
    append(1, {'a', 0, 0, 'l', 'o', 'n', 'g', 0, 0xC2, 0xB5, 0});
    append(4, {crc32(expected)});
    EXPECT_EQ(found, expected);
}

TEST(Format, ALoadedModelGivesTheSameBits) {
    for (const Type type : all_types)
        for (const Matrix& data : {with_means(ordinary_data(130, 110), 1e6), ordinary_data(4, 30),
                                   Matrix(5, 3, 7), times(b_stacked(), 1e-30)})
            for (const Settings& chosen :
                 {Settings{.whiten = true}, {.components = 2, .center = false, .scale = true}}) {
                const Array x(data, type);
                const Model model = fit(input(x), chosen), copy = loaded(saved(model.get()));
                const Size k = prinax_model_components(model.get());
                EXPECT_TRUE(saved(copy.get()) == saved(model.get()));
                EXPECT_TRUE(transform(copy.get(), x) == transform(model.get(), x));
                EXPECT_EQ(prinax_model_rank(copy.get()), prinax_model_rank(model.get()));
                EXPECT_TRUE(near(row_of(prinax_model_cumulative_ratios(copy.get()), k),
                                 row_of(prinax_model_cumulative_ratios(model.get()), k), 0));
            }
    EXPECT_STREQ(prinax_model_column_name(loaded(saved(small_model().get())).get(), 3), "\u00b5");
}

TEST(Format, AModelWhoseColumnVariancesOverflowStillLoads) {
    const Bytes bytes = saved(fit(times(b_stacked(), 1e300), {.scale = true}).get());
    EXPECT_EQ(saved(loaded(bytes).get()), bytes);
}

TEST(Format, SavingNeedsRoomAndWritesNoMoreThanItsSize) {
    const Model model = small_model();
    const Size size = prinax_model_saved_size(model.get());
    Bytes buffer(size + 1, 0xAA);
    EXPECT_TRUE(refused(prinax_model_save_buffer(model.get(), buffer.data(), size - 1),
                        PRINAX_ERROR_ARGUMENT, {"takes " + std::to_string(size) + " bytes"}));
    require_ok(prinax_model_save_buffer(model.get(), buffer.data(), size + 1));
    EXPECT_EQ(buffer.back(), 0xAA);
    EXPECT_TRUE(unloadable(buffer, {"longer"}));
    prinax_model* copy = nullptr;
    EXPECT_TRUE(refused(prinax_model_load_buffer(buffer.data(), -1, &copy), PRINAX_ERROR_ARGUMENT,
                        {"size is -1"}));
}

TEST(Format, EveryTruncationIsCalledOne) {
    for (Bytes bytes = saved(small_model().get()); !bytes.empty();) {
        bytes = Bytes(bytes.begin(), bytes.end() - 1);
        EXPECT_TRUE(unloadable(bytes, {"truncated"})) << bytes.size();
    }
}

TEST(Format, EveryFlippedBitIsNoticed) {
    Bytes bytes = saved(small_model().get());
    for (Size offset = 0; offset < std::ssize(bytes); ++offset)
        for (int bit = 0; bit < 8; ++bit) {
            bytes[offset] ^= 1 << bit;
            EXPECT_TRUE(unloadable(bytes, {offset < 8 ? "not a saved prinax model" : "damaged"}));
            bytes[offset] ^= 1 << bit;
        }
}

TEST(Format, ForeignAndNewerBytesAreCalledSo) {
    for (const std::string& text : {std::string("a,b\n"), "\x89PNG\r\n" + std::string(500, 'x')})
        EXPECT_TRUE(unloadable({text.begin(), text.end()}, {"not a saved prinax model"}));
    EXPECT_TRUE(unloadable(forged(8, 4, 3), {"version 3", "newer"}));
    EXPECT_TRUE(unloadable(forged(8, 4, 0), {"no known content"}));
    EXPECT_TRUE(unloadable(forged(12, 4, 77), {"no known content"}));
}

TEST(Format, AForgedHeaderWithAValidChecksumIsRefused) {
    EXPECT_NO_THROW(loaded(forged(24, 8, 10)));
    constexpr std::uint64_t one = 1;
    for (const std::uint64_t size : {one << 32, one << 61, (one << 63) - 1, one << 63, 0 - one}) {
        EXPECT_TRUE(unloadable(forged(16, 8, size), {"damaged"}));
        for (const Size offset : {32, 40, 48, 64, 72})
            EXPECT_TRUE(unloadable(forged(offset, 8, size), {"sizes do not match"})) << offset;
    }
    EXPECT_TRUE(unloadable(forged(24, 8, 0), {"sizes do not match"})); // one heavy row may be right
    for (const Size offset : {32, 40, 48})
        for (const std::uint64_t size : {0, 1})
            EXPECT_TRUE(unloadable(forged(offset, 8, size), {"sizes do not match"})) << offset;
    for (const auto& [offset, code] : {std::pair{80, 0}, {80, 99}, {84, 99}})
        EXPECT_TRUE(unloadable(forged(offset, 4, code), {"unknown type, route or rule"}));
}

TEST(Format, ForgedValuesWithAValidChecksumAreRefused) {
    constexpr Size p = 4, k = 2, flags = 184 + 8 * (7 * p + 3 * k + k * p), names = flags + p + k;
    constexpr Size fill_value = 160, adjustments = 176;
    for (Size offset = 104; offset < flags; offset += 8) {
        if (offset == fill_value) continue;
        const char* const words = offset == adjustments ? "unknown centring" : "no fit gives";
        EXPECT_TRUE(unloadable(forged(offset, 8, bits_of(NAN)), {words})) << offset;
    }
    EXPECT_TRUE(unloadable(forged(104, 8, bits_of(9)), {"no fit gives"}));          // ddof = n
    EXPECT_TRUE(unloadable(forged(184 + 24 * p, 8, bits_of(0)), {"no fit gives"})); // a scale
    EXPECT_TRUE(unloadable(forged(flags, 1, 2), {"no fit gives"}));
    EXPECT_TRUE(unloadable(forged(names, 1, 0), {"a name for each column"}));
    EXPECT_TRUE(unloadable(forged(names + 10, 1, 'x'), {"a name for each column"}));
}

} // namespace
} // namespace tests
