// Each kind of bad input to a stream gets its status and its sentence, and changes nothing.
#include <cmath>

#include "support/data.hpp"
#include "support/reader.hpp"
#include "support/sparse.hpp"
#include "support/stream.hpp"

namespace tests {
namespace {

prinax_status try_create(Size columns, const Settings& settings = {}) {
    prinax_stream* stream = nullptr;
    const prinax_status status =
        prinax_stream_create(columns, make_options(settings).get(), &stream);
    EXPECT_EQ(Stream(stream) != nullptr, status == PRINAX_OK);
    return status;
}

prinax_status try_solve(const Stream& stream, const Settings& settings = {}) {
    prinax_model* model = nullptr;
    const prinax_status status =
        prinax_stream_solve(stream.get(), make_options(settings).get(), &model);
    EXPECT_EQ(Model(model) != nullptr, status == PRINAX_OK);
    return status;
}

class BadStream : public testing::Test {
protected:
    void TearDown() override { EXPECT_TRUE(saved(stream) == before) << "the stream changed"; }

    prinax_status try_push(const prinax_view* x, const double* weights = nullptr, int threads = 0) {
        return prinax_stream_push(stream.get(), x, weights, threads);
    }

    const Array b{b_stacked()};
    const Stream stream = streamed(Array(b_stacked(12000)), 1000);
    const Bytes before = saved(stream);
};

TEST_F(BadStream, ABadValueIsNamedByItsPlaceInABatchOfAnySize) {
    for (const Size copies : {1, 2700, 12000})
        for (const Real bad : {Real{NAN}, -Real{INFINITY}}) {
            Matrix x = times(b_stacked(copies), 1e20);
            x(x.rows() - 2, 1) = x(x.rows() - 1, 0) = bad;
            const std::string place = "row " + std::to_string(x.rows() - 2) + ", column 1";
            EXPECT_TRUE(bad_data(try_push(input(Array(x))), {place}));
            EXPECT_TRUE(
                bad_data(try_push(input(Array(x, Type::float32, Layout::fortran))), {place}));
            EXPECT_TRUE(bad_data(try_push(Sparse(x, Type::float64, {.by_rows = copies > 1}).view()),
                                 {place}));
            EXPECT_TRUE(bad_data(try_push(Reader(Array(x), copies).view()), {place}));
        }
}

TEST_F(BadStream, AMagnitudeThatCouldOverflowLaterIsNamed) {
    Matrix x = b_stacked();
    x(2, 1) = 2e300;
    EXPECT_TRUE(bad_data(try_push(input(Array(x))), {"row 2, column 1"}));
}

TEST_F(BadStream, ABadWeightIsNamed) {
    const Array x(b_stacked(3000));
    for (const double bad : {-1.0F, NAN, INFINITY}) {
        std::vector<double> weights(x.rows(), 1);
        weights[11998] = bad;
        EXPECT_TRUE(bad_argument(try_push(input(x), weights.data()), {"weight", "11998"}));
    }
    EXPECT_TRUE(bad_argument(try_push(input(b), std::vector(4, 1e308).data()), {"weight"}));
}

TEST_F(BadStream, AReaderThatFailsLateAddsNoRow) {
    Reader x(Array(b_stacked(100000)), 0);
    x.meddle = [&](prinax_view& block) { return x.requests.back().row + block.rows == 400000; };
    EXPECT_TRUE(refused(try_push(x.view()), PRINAX_ERROR_IO, {"reader"}));
}

TEST_F(BadStream, ABatchNeedsTheStreamsColumnsAndAValidThreadLimit) {
    EXPECT_TRUE(bad_argument(try_push(input(Array(Matrix(4, 5)))), {"5", "3"}));
    EXPECT_TRUE(bad_argument(try_push(input(Array(0, 5))), {"5", "3"}));
    EXPECT_TRUE(bad_argument(try_push(input(b), nullptr, -1), {"threads"}));
    EXPECT_TRUE(bad_argument(prinax_stream_merge(stream.get(), stream.get(), 5000), {"threads"}));
}

TEST_F(BadStream, BatchesAndStreamsOfNoRowsOrNoWeightAddNothing) {
    push(stream, input(Array(0, 3, Type::float32)));
    push(stream, input(Array(Matrix(4, 3, NAN))), std::vector(4, 0.0).data());
    merge(stream, make_stream(3));
}

TEST_F(BadStream, AMergeNeedsTheSameColumnsAndColumnWeights) {
    EXPECT_TRUE(
        bad_argument(prinax_stream_merge(stream.get(), make_stream(4).get(), 0), {"4", "3"}));
    const Stream weighted = make_stream(3, {.column_weights = {1, 0, 1}});
    EXPECT_TRUE(bad_argument(prinax_stream_merge(stream.get(), weighted.get(), 0), {"weights"}));
    merge(stream, make_stream(3, {.column_weights = {1, 1, 1}}));
}

TEST_F(BadStream, ANullPointerIsNamed) {
    prinax_stream* const s = stream.get();
    prinax_stream* made = nullptr;
    prinax_model* model = nullptr;
    Bytes bytes = before;
    const Size size = std::ssize(bytes);
    EXPECT_TRUE(bad_argument(prinax_stream_create(3, nullptr, nullptr), {"stream is null"}));
    EXPECT_TRUE(
        bad_argument(prinax_stream_push(nullptr, input(b), nullptr, 0), {"stream is null"}));
    EXPECT_TRUE(bad_argument(try_push(nullptr), {"x is null"}));
    EXPECT_TRUE(bad_argument(prinax_stream_merge(nullptr, s, 0), {"stream is null"}));
    EXPECT_TRUE(bad_argument(prinax_stream_merge(s, nullptr, 0), {"other is null"}));
    EXPECT_TRUE(bad_argument(prinax_stream_solve(nullptr, nullptr, &model), {"stream is null"}));
    EXPECT_TRUE(bad_argument(prinax_stream_solve(s, nullptr, nullptr), {"model is null"}));
    EXPECT_TRUE(bad_argument(prinax_stream_save(nullptr, "unused"), {"stream is null"}));
    EXPECT_TRUE(bad_argument(prinax_stream_save(s, nullptr), {"path is null"}));
    EXPECT_TRUE(bad_argument(prinax_stream_load(nullptr, &made), {"path is null"}));
    EXPECT_TRUE(bad_argument(prinax_stream_save_buffer(s, nullptr, size), {"buffer is null"}));
    EXPECT_TRUE(bad_argument(prinax_stream_save_buffer(s, bytes.data(), size - 1), {"size"}));
    EXPECT_TRUE(bad_argument(prinax_stream_load_buffer(nullptr, size, &made), {"buffer is null"}));
    EXPECT_TRUE(
        bad_argument(prinax_stream_load_buffer(bytes.data(), size, nullptr), {"stream is null"}));
    for (const auto read : {prinax_stream_rows, prinax_stream_columns, prinax_stream_saved_size})
        EXPECT_EQ(read(nullptr), 0);
    prinax_stream_free(nullptr);
}

TEST_F(BadStream, OpeningRefusesWhatAStreamCannotDo) {
    EXPECT_TRUE(bad_argument(try_create(0), {"columns"}));
    EXPECT_TRUE(bad_argument(try_create(-3), {"-3"}));
    EXPECT_TRUE(bad_argument(try_create(3, {.column_weights = {1, 1}}), {"2", "3"}));
    EXPECT_TRUE(bad_argument(try_create(3, {.row_weights = {1, 1}}), {"weights"}));
    EXPECT_TRUE(bad_argument(try_create(3, {.missing = PRINAX_MISSING_DROP}), {"stream"}));
    EXPECT_TRUE(bad_argument(try_create(3, {.fill_value = -99}), {"fill"}));
    for (const Size columns : {Size{10000000}, Size{1} << 32, Size{INT64_MAX}})
        EXPECT_TRUE(refused(try_create(columns), PRINAX_ERROR_MEMORY, {"reader"}));
}

TEST_F(BadStream, SolvingChecksTheOptionsAgainstTheRowsSoFar) {
    EXPECT_TRUE(bad_argument(try_solve(make_stream(3)), {"row"}));
    EXPECT_TRUE(bad_argument(try_solve(streamed(Array(Matrix(1, 3)), 1)), {"ddof"}));
    EXPECT_TRUE(
        bad_argument(try_solve(streamed(Array(Matrix(2, 3)), 1), {.components = 3}), {"3", "2"}));
    EXPECT_TRUE(bad_argument(try_solve(stream, {.components = 4}), {"4", "3"}));
    EXPECT_TRUE(bad_argument(try_solve(stream, {.center_vector = {1, 2}}), {"2", "3"}));
    EXPECT_TRUE(
        bad_argument(try_solve(stream, {.row_weights = std::vector(48000, 1.0)}), {"weights"}));
    const Stream masked = streamed(b, 4, {.column_weights = {1, 0, 1}});
    EXPECT_TRUE(bad_argument(try_solve(masked, {.column_weights = {0, 1, 1}}), {"mask"}));
}

TEST_F(BadStream, VariancesThatOverflowAreAnErrorUnlessScaled) {
    const Stream vast = streamed(Array(times(b_stacked(12000), 1e200)), 100);
    EXPECT_TRUE(bad_data(try_solve(vast), {"overflow"}));
    EXPECT_EQ(try_solve(vast, {.scale = true}), PRINAX_OK);
}

} // namespace
} // namespace tests
