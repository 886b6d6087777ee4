#include <cmath>

#include "heap.hpp"
#include "support/contract.hpp"
#include "support/data.hpp"
#include "support/sparse.hpp"
#include "support/stream.hpp"

namespace tests {
namespace {

constexpr Size per_thread = Size{16} << 20;

// An n x p matrix of overlapping windows on one signal, so that large data take little memory.
// Noise alone is well conditioned, and each tone adds two components that are far larger.
class Windows {
public:
    Windows(Size n, Size p, Type type, int tones = 0) : n_(n), p_(p), signal_(n + p, 1, type) {
        Random random(1);
        for (Size i = 0; i < n + p; ++i) {
            double value = random.normal();
            for (int tone = 1; tone <= tones; ++tone)
                value += 1e5 * std::sin(3.0 * tone / (tones + 1) * static_cast<double>(i));
            signal_.set(i, 0, value);
        }
    }

    View view() const {
        View view = input(signal_);
        view.rows = n_;
        view.columns = p_;
        view.row_stride = view.column_stride = 1;
        return view;
    }

private:
    Size n_;
    Size p_;
    Array signal_;
};

void expect_promise_kept(const Windows& data, const Settings& settings, prinax_route route) {
    const View x = data.view();
    Model model;
    const HeapUse use = watch_heap([&] { model = fit(x, settings); });
    const Size m = std::min(x.rows, x.columns), a_few_vectors = 8 * (x.rows + x.columns);
    const Size results = prinax_model_saved_size(model.get());
    SCOPED_TRACE(testing::Message() << x.rows << " x " << x.columns << ", " << settings);
    EXPECT_EQ(prinax_model_route(model.get()), route);
    EXPECT_GT(use.peak, 8 * m * m) << "the library's arrays are not being counted";
    // A float32 model also holds its axes in float32.
    EXPECT_LE(use.kept, results * (x.type == PRINAX_FLOAT32 ? 3 : 2));
    EXPECT_LE(use.peak - use.kept, 8 * (6 * m * m + a_few_vectors) + settings.threads * per_thread);
}

TEST(Memory, LongDataAreNeverCopied) {
    for (const Type type : all_types)
        for (const prinax_route route : all_routes) {
            const bool svd = route == PRINAX_ROUTE_SVD;
            const Settings settings{.components = 4, .scale = svd, .threads = 1, .route = route};
            expect_promise_kept(Windows(60000, 150, type), settings,
                                svd ? route : PRINAX_ROUTE_COVARIANCE);
            expect_promise_kept(Windows(150, 60000, type), settings,
                                svd ? route : PRINAX_ROUTE_GRAM);
        }
}

TEST(Memory, EveryRouteKeepsThePromiseWhereTheSquareTermRules) {
    const Settings all{.threads = 1}, few{.components = 30, .threads = 1};
    expect_promise_kept(Windows(2000, 1000, Type::float64), all, PRINAX_ROUTE_COVARIANCE);
    expect_promise_kept(Windows(1000, 2000, Type::float64), all, PRINAX_ROUTE_GRAM);
    expect_promise_kept(Windows(2000, 1000, Type::float64, 2), few, PRINAX_ROUTE_SVD);
    expect_promise_kept(Windows(1000, 2000, Type::float64, 2), few, PRINAX_ROUTE_SVD);
    expect_promise_kept(Windows(2000, 1000, Type::float64, 400), all, PRINAX_ROUTE_SVD);
}

TEST(Memory, ThePromiseHoldsAt64Threads) {
    const Settings settings{.components = 10, .threads = 64};
    // The largest order at which each thread sums a matrix of its own, and then a larger one.
    expect_promise_kept(Windows(57600, 900, Type::float32), settings, PRINAX_ROUTE_COVARIANCE);
    expect_promise_kept(Windows(1000, 3000, Type::float64), settings, PRINAX_ROUTE_GRAM);
    expect_promise_kept(Windows(20000, 300, Type::float64, 2), settings, PRINAX_ROUTE_SVD);
}

TEST(Memory, NarrowDataAreNeverWidened) {
    for (const Type type : {Type::int8, Type::int16, Type::float16}) {
        expect_promise_kept(Windows(60000, 150, type), {.components = 4, .threads = 1},
                            PRINAX_ROUTE_COVARIANCE);
        expect_promise_kept(Windows(150, 60000, type), {.components = 4, .threads = 1},
                            PRINAX_ROUTE_GRAM);
    }
}

TEST(Memory, SparseDataAreNeverMadeDense) {
    constexpr Size length = 60000, k = 3;
    for (const auto& [order, forced] :
         {std::pair<Size, prinax_route>(200, PRINAX_ROUTE_SVD), {5000, PRINAX_ROUTE_KRYLOV}})
        for (const bool tall : {true, false}) {
            std::vector<Entry> entries;
            for (Size i = 0; i < length; ++i) {
                const Size j = i % order;
                entries.push_back({tall ? i : j, tall ? j : i, 1 / Real(1 + j)});
            }
            const Size n = tall ? length : order, p = tall ? order : length;
            Array scores(n, k);
            for (const bool by_rows : {true, false}) {
                Sparse x(n, p, entries, Type::float64, {.by_rows = by_rows});
                const View view = x.view();
                Model model;
                const HeapUse use = watch_heap([&, route = forced] {
                    model =
                        fit(view, {.components = k, .threads = 1, .route = route}, output(scores));
                });
                EXPECT_EQ(prinax_model_route(model.get()), forced);
                // A dense copy would take 96 MB or 2.4 GB.
                EXPECT_LE(use.peak, 2 * per_thread) << n << " x " << p << ", by rows " << by_rows;
            }
        }
}

// Three columns hold 10, 20 and 30 in one row each, and so have those singular values uncentred.
TEST(Memory, EmptySparseColumnsCostNoSquareMatrix) {
    for (const bool by_rows : {true, false}) {
        Sparse x(50000, 30000, {{7, 1000, 10}, {8, 2000, 20}, {9, 29000, 30}}, Type::float64,
                 {.by_rows = by_rows});
        const View view = x.view();
        Model model;
        const HeapUse use = watch_heap(
            [&] { model = fit(view, {.components = 3, .center = false, .threads = 1}); });
        EXPECT_LE(use.peak, 2 * per_thread);
        for (int j = 0; j < 3; ++j)
            EXPECT_NEAR(prinax_model_singular_values(model.get())[j], 30 - 10 * j, 1e-12);
    }
}

TEST(Memory, WeightsMasksAndDroppedRowsCostNoCopy) {
    for (const auto& [n, p] : {std::pair<Size, Size>(60000, 150), {150, 60000}}) {
        Settings settings{.components = 4,
                          .threads = 1,
                          .row_weights = std::vector(n, 2.0),
                          .column_weights = std::vector(p, 3.0),
                          .missing = PRINAX_MISSING_DROP};
        settings.row_weights[7] = settings.column_weights[7] = 0;
        expect_promise_kept(Windows(n, p, Type::float64), settings,
                            n > p ? PRINAX_ROUTE_COVARIANCE : PRINAX_ROUTE_GRAM);
    }
}

TEST(Memory, AReadersDataAreNeverHeld) {
    const prinax_reader read = [](void* context, int64_t row, int64_t column, prinax_view* block) {
        const auto* const signal = static_cast<const double*>(context);
        prinax_view_dense(block, signal + row + column, block->type, block->rows, block->columns, 1,
                          1);
        return 0;
    };
    for (const auto& [n, p] : {std::pair<Size, Size>(60000, 150), {150, 60000}}) {
        const Windows data(n, p, Type::float64, 2);
        View x{};
        prinax_view_reader(&x, read, const_cast<void*>(data.view().data), PRINAX_FLOAT64, n, p,
                           PRINAX_ROW_MAJOR);
        Array scores(n, 6);
        Model model;
        const HeapUse use =
            watch_heap([&] { model = fit(x, {.components = 6, .threads = 1}, output(scores)); });
        EXPECT_LE(use.peak - use.kept, 8 * (6 * 150 * 150 + 8 * (n + p)) + per_thread)
            << n << " x " << p;
    }
}

TEST(Memory, AStreamHoldsAFewSquareMatricesHoweverManyRowsItHasSeen) {
    for (const auto& [p, n] : {std::pair<Size, Size>(8, 2000000), {700, 9000}})
        for (const int tones : {0, 2}) {
            const Windows data(n / 4, p, Type::float64, tones);
            Stream stream;
            const HeapUse held = watch_heap([&, columns = p] {
                stream = make_stream(columns);
                for (int batch = 0; batch < 4; ++batch) push(stream, data.view(), nullptr, 1);
            });
            Model model;
            const HeapUse solving = watch_heap([&] { model = solve(stream, {.threads = 1}); });
            const Size square = 8 * p * p;
            SCOPED_TRACE(testing::Message() << p << " columns, " << tones << " tones");
            EXPECT_LE(held.kept, 6 * square + per_thread / 4);
            EXPECT_LE(held.peak - held.kept, 6 * square + per_thread);
            EXPECT_LE(solving.peak - solving.kept, 6 * square + per_thread);
        }
}

TEST(Memory, ApplyingAModelNeverCopiesTheRows) {
    constexpr Size n = 40000, p = 80;
    const Windows data(n, p, Type::float64);
    const Model model = fit(data.view(), {.components = 70});
    Array scores(n, 70, Type::float32), rows(n, p, Type::float32), densities(n, 1);
    const HeapUse use = watch_heap([&] {
        require_ok(prinax_transform(model.get(), data.view(), output(scores), 0, 0, 1));
        require_ok(prinax_inverse_transform(model.get(), input(scores), output(rows), 0, 0, 1));
        require_ok(prinax_project(model.get(), data.view(), output(rows), 0, 1));
        require_ok(prinax_log_likelihood(model.get(), data.view(), output(densities), 1));
    });
    EXPECT_LE(use.peak, per_thread);
    EXPECT_EQ(use.kept, 0);
}

TEST(Memory, AWarmWorkspaceAllocatesNothing) {
    for (const auto& [n, p] : {std::pair(30, 3), {125, 60}, {8, 40}})
        for (const Type type : all_types) {
            const Matrix data = ordinary_data(n, p);
            const Array x(data, type), planar(with_collinear_column(data, 2), type);
            Array scores(n, std::min(n, p), type);
            const Options options =
                make_options({.scale = true, .names = std::vector<const char*>(p, "name")});
            const Workspace workspace = make_workspace();
            const auto fit_both = [&] {
                const prinax_model* model = nullptr;
                for (const Array* const one : {&x, &planar, &planar, &x})
                    require_ok(prinax_workspace_fit(workspace.get(), input(*one), options.get(),
                                                    &model, output(scores)));
            };
            EXPECT_GT(watch_heap(fit_both).requests, 0);
            EXPECT_EQ(watch_heap(fit_both).requests, 0) << n << " x " << p << ", " << type;
        }
}

TEST(Memory, TransformingOneRowAllocatesNothing) {
    Random random(1);
    for (const Type type : all_types) {
        const Model model = fit(input(Array(random.normal(140, 768), type)), {.components = 128});
        const Array row(random.normal(1, 768), type);
        Array scores(1, 128, type);
        const auto apply = [&] {
            require_ok(
                prinax_transform(model.get(), input(row), output(scores), 0, PRINAX_WHITEN_YES, 0));
        };
        EXPECT_EQ(watch_heap(apply).requests, 0);
    }
}

TEST(Memory, TransformingOneSparseRowAllocatesNothing) {
    Random random(1);
    const Model model = fit(random.normal(80, 500), {.components = 70});
    Sparse row(1, 500, {{0, 400, 2}, {0, 7, -1}, {0, 400, 1}}, Type::float32, {});
    const View x = row.view();
    Array scores(1, 70);
    const auto apply = [&] {
        require_ok(prinax_transform(model.get(), x, output(scores), 0, PRINAX_WHITEN_YES, 0));
    };
    EXPECT_EQ(watch_heap(apply).requests, 0);
}

TEST(Memory, DamagedBytesAreRefusedBeforeAnyLargeAllocation) {
    Bytes bytes = saved(fit(ordinary_data(10, 20000)).get());
    bytes[bytes.size() / 2] ^= 1;
    const HeapUse use = watch_heap([&] {
        prinax_model* model = nullptr;
        EXPECT_EQ(prinax_model_load_buffer(bytes.data(), std::ssize(bytes), &model),
                  PRINAX_ERROR_FORMAT);
    });
    EXPECT_LT(use.peak, 100000);
}

} // namespace
} // namespace tests
