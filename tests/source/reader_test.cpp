#include "support/reader.hpp"

#include <cfenv>
#include <cmath>
#include <thread>

#include "support/data.hpp"
#include "support/sources.hpp"
#include "support/sparse.hpp"

namespace tests {
namespace {

TEST(Contract, HoldsForAReaderOfEveryTypeAndManner) {
    for (const auto& [n, p] : {std::pair<Size, Size>(4, 3), {150, 20}, {12, 90}})
        for (int number = 1; number <= 9; ++number) {
            const auto type = static_cast<Type>(number);
            const Matrix x = ordinary_data(n, p);
            const Oracle oracle(number > 2 ? filling(type, x) : x, type);
            for (Size manner = 0; manner < Reader::manners; ++manner)
                EXPECT_TRUE(accepts_from(Source::reader, oracle,
                                         {.route = all_routes[(manner + number) % 3]}, manner));
        }
}

// The data are copies of a small matrix, stacked or side by side, so that they take many blocks and
// the small matrix's exact PCA is theirs too.
class Copies {
public:
    Copies(const Matrix& x, Size down, Size across, prinax_order order)
        : x_(x, Type::float64, Layout::c), rows_(x.rows() * down), columns_(x.columns() * across),
          order_(order) {}

    View view() {
        View view{};
        prinax_view_reader(&view, read, this, PRINAX_FLOAT64, rows_, columns_, order_);
        return view;
    }

    std::vector<Request> requests;
    Size spoilt_row = -1, spoilt_column = -1;

private:
    // Each row or column is repeated before the next comes, so that the blocks differ.
    static int32_t read(void* context, int64_t row, int64_t column, prinax_view* block) {
        auto& self = *static_cast<Copies*>(context);
        self.requests.push_back({row, column, block->rows, block->columns});
        const auto* const from = reinterpret_cast<const double*>(self.x_.data());
        auto* const to = static_cast<double*>(const_cast<void*>(block->data));
        const Size p = self.x_.columns(), down = self.rows_ / self.x_.rows(),
                   across = self.columns_ / p;
        for (Size i = row; i < row + block->rows; ++i)
            for (Size j = column; j < column + block->columns; ++j)
                to[(i - row) * block->row_stride + (j - column) * block->column_stride] =
                    i == self.spoilt_row && j == self.spoilt_column
                        ? NAN
                        : from[i / down * p + j / across];
        return 0;
    }

    Array x_;
    Size rows_;
    Size columns_;
    prinax_order order_;
};

void expect_passes_in_order(const std::vector<Request>& requests, const View& x, Size passes) {
    Size done = 0, elements = 0;
    for (const Request& r : requests) {
        const Size first = r.row * x.columns + r.column * x.rows;
        if (elements == 0 && r.rows * r.columns < 1000) continue; // a sample, to guess the centre
        ASSERT_TRUE(first == 0 || first == done) << "a block at " << r.row << ", " << r.column;
        done = first + r.rows * r.columns;
        elements += r.rows * r.columns;
    }
    EXPECT_LE(elements, passes * x.rows * x.columns);
    EXPECT_GT(std::ssize(requests), 2 * passes) << "the blocks are too few for this test";
}

TEST(Reader, GivesTheExactValuesOverManyBlocksThatDiffer) {
    constexpr Size copies = 6400; // a square
    Random random(1);
    for (const bool tall : {true, false})
        for (const Real condition : {3.0L, 1e11L}) {
            const Size n = tall ? 48 : 9, p = tall ? 9 : 48;
            const Matrix sorted =
                sorted_by_first_column(with_spectrum(n, p, geometric(8, condition), random));
            const Oracle oracle(with_means(sorted, condition < 10 ? 1e9 : 1), Type::float64);
            Copies x(oracle.data(), tall ? copies : 1, tall ? 1 : copies,
                     condition < 10 ? PRINAX_ROW_MAJOR : PRINAX_COLUMN_MAJOR);
            Array scores(x.view().rows, 8);
            const Model model = fit(x.view(), {.components = 8, .threads = 2}, output(scores));
            const Vector& exact = oracle.exact().singular_values;
            for (Size j = 0; j < 8; ++j) {
                const Real value = 80 * exact[j], bound = 1e-9 * value + 80e-14 * exact[0];
                EXPECT_NEAR(prinax_model_singular_values(model.get())[j], value, bound);
            }
            EXPECT_NEAR(reference::norm(scores.values().column(0)), 80 * exact[0], 1e-9 * exact[0]);
            expect_passes_in_order(x.requests, x.view(), prinax_model_passes(model.get()) + 1);
        }
}

TEST(Reader, NaNIsNamedByItsPlaceInTheWholeMatrix) {
    for (const bool tall : {true, false}) {
        Copies x(b_stacked(), tall ? 150000 : 1, tall ? 1 : 150000, PRINAX_ROW_MAJOR);
        x.spoilt_row = tall ? 599990 : 2;
        x.spoilt_column = tall ? 2 : 449990;
        EXPECT_TRUE(
            bad_data(try_fit(x.view()), {tall ? "row 599990, column 2" : "row 2, column 449990"}));
    }
}

TEST(Reader, ServesTheCovarianceTheTransformAndAWorkspace) {
    for (const auto& [n, p] : {std::pair<Size, Size>(200, 6), {6, 40}})
        for (Size manner = 0; manner < Reader::manners; ++manner) {
            const Type type = all_types[manner % 2];
            const Oracle oracle(ordinary_data(n, p), type);
            Reader x(Array(oracle.data(), type), manner);
            EXPECT_TRUE(oracle.accepts_covariance(x.view(), {}));
            const Workspace workspace = make_workspace();
            const prinax_model* model = nullptr;
            require_ok(prinax_workspace_fit(workspace.get(), x.view(), nullptr, &model, nullptr));
            EXPECT_TRUE(oracle.accepts(model, {}));
            Array scores(n, 3, type);
            require_ok(prinax_transform(model, x.view(), output(scores), 3, 0, 0));
            EXPECT_TRUE(oracle.accepts_scores(model, oracle.data(), scores, false));
        }
}

TEST(Reader, IsNotAskedForNoRows) {
    Reader x(Array(0, 3), 0);
    Array scores(0, 3);
    require_ok(prinax_transform(fit(b_stacked()).get(), x.view(), output(scores), 0, 0, 0));
    EXPECT_TRUE(x.requests.empty());
}

TEST(Reader, ThatFailsAtAnyRequestStopsTheFitThere) {
    Random random(2);
    const Matrix tall = with_collinear_column(random.normal(400, 8), 4);
    for (const Matrix& data : {tall, transposed(tall)})
        for (const prinax_missing rule : {PRINAX_MISSING_ERROR, PRINAX_MISSING_DROP}) {
            Reader x(Array(data), 0);
            Array scores(data.rows(), 8);
            fit(x.view(), {.missing = rule}, output(scores));
            for (Size last = std::ssize(x.requests); last > 0; --last) {
                x.requests.clear();
                x.meddle = [&](prinax_view&) { return std::ssize(x.requests) == last ? -7 : 0; };
                EXPECT_TRUE(refused(try_fit(x.view(), {.missing = rule}, output(scores)),
                                    PRINAX_ERROR_IO, {"reader", "-7"}));
                EXPECT_EQ(std::ssize(x.requests), last);
            }
        }
}

TEST(Reader, ThatHandsOverTheWrongBlockIsAnError) {
    Reader x(Array(ordinary_data(300, 6)), 0), inner(Array(ordinary_data(300, 6)), 0);
    Sparse sparse(ordinary_data(300, 6));
    const std::vector<std::function<void(prinax_view&)>> mistakes{
        [](prinax_view& block) { --block.rows; },
        [](prinax_view& block) { ++block.columns; },
        [](prinax_view& block) { block.data = nullptr; },
        [](prinax_view& block) { block.data = static_cast<const char*>(block.data) + 1; },
        [](prinax_view& block) { block.type = PRINAX_FLOAT32; },
        [](prinax_view& block) { block.row_stride = INT64_MAX; },
        [](prinax_view& block) { block = {}; },
        [&](prinax_view& block) { block = inner.view(); },
        [&](prinax_view& block) { block = sparse.view(); }};
    for (const auto& mistake : mistakes) {
        x.meddle = [&](prinax_view& block) {
            mistake(block);
            return 0;
        };
        EXPECT_NE(try_fit(x.view()), PRINAX_OK) << &mistake - mistakes.data();
        EXPECT_NE(std::string(prinax_last_error()).find("block"), std::string::npos)
            << prinax_last_error();
    }
}

// Breaking the promise that the data do not change must end, and not as a fault in the library.
TEST(Reader, WhoseDataTurnToNaNAfterAPassIsAnError) {
    Random random(3);
    const Matrix tall = with_collinear_column(random.normal(400, 8), 4);
    for (const Matrix& data : {tall, transposed(tall)}) {
        Reader x(Array(data), 0);
        const Settings settings{.route = PRINAX_ROUTE_SVD};
        fit(x.view(), settings);
        for (Size first = std::ssize(x.requests); first > 0; --first) {
            x.requests.clear();
            x.meddle = [&](prinax_view& block) {
                if (std::ssize(x.requests) >= first)
                    *static_cast<double*>(const_cast<void*>(block.data)) = NAN;
                return 0;
            };
            EXPECT_TRUE(bad_data(try_fit(x.view(), settings), {})) << "from request " << first;
        }
    }
}

TEST(Reader, RunsOnTheCallingThreadAndMayCallTheLibraryAndChangeTheMode) {
    const Matrix data = ordinary_data(3000, 24);
    Reader x(Array(data), 0);
    const Bytes expected = saved(fit(x.view(), {.threads = 3}).get());
    x.meddle = [caller = std::this_thread::get_id()](prinax_view&) {
        EXPECT_EQ(std::this_thread::get_id(), caller);
        EXPECT_EQ(std::fegetround(), FE_TONEAREST);
        EXPECT_EQ(prinax_model_rank(fit(b_stacked(900)).get()), 3);
        EXPECT_EQ(try_fit(nullptr), PRINAX_ERROR_ARGUMENT);
        return std::fesetround(FE_UPWARD);
    };
    EXPECT_TRUE(saved(fit(x.view(), {.threads = 3}).get()) == expected);
    EXPECT_EQ(std::fegetround(), FE_TONEAREST);
}

// The arithmetic shows in the total variance, whose error is near 1e-9 if it was summed in float32.
TEST(Reader, ThatIsResidentHasTheArithmeticOfAnArray) {
    const Array x(Random(1).normal(3000, 80), Type::float32, Layout::c);
    const Matrix values = x.values();
    Real squares = 0;
    for (Size j = 0; j < values.columns(); ++j)
        for (const Real value : values.column(j)) squares += value * value;
    const auto sums_in_float32 = [&](const prinax_view* view) {
        const Model model = fit(view, {.components = 3, .center = false, .ddof = 0});
        return std::abs(prinax_model_total_variance(model.get()) * 3000 / squares - 1) > 1e-13;
    };
    EXPECT_TRUE(sums_in_float32(input(x)));
    Reader reader(x, 0);
    View view = reader.view();
    for (const int resident : {1, 0}) {
        prinax_view_set_resident(&view, resident);
        EXPECT_EQ(sums_in_float32(view), resident == 1);
    }
}

TEST(Reader, ThatIsBadlyDescribedIsRefused) {
    const auto try_reader = [](prinax_reader read, prinax_type type, Size n, Size p,
                               prinax_order order) {
        View x{};
        prinax_view_reader(&x, read, nullptr, type, n, p, order);
        return try_fit(x);
    };
    const prinax_reader never = [](void*, int64_t, int64_t, prinax_view*) { return 1; };
    EXPECT_TRUE(
        bad_argument(try_reader(nullptr, PRINAX_FLOAT64, 4, 3, PRINAX_ROW_MAJOR), {"null"}));
    EXPECT_TRUE(bad_argument(try_reader(never, 99, 4, 3, PRINAX_ROW_MAJOR), {"type"}));
    EXPECT_TRUE(bad_argument(try_reader(never, PRINAX_FLOAT64, -4, 3, PRINAX_ROW_MAJOR), {"-4"}));
    EXPECT_TRUE(bad_argument(try_reader(never, PRINAX_FLOAT64, 4, 3, 0), {"order"}));
    EXPECT_TRUE(
        bad_argument(try_reader(never, PRINAX_FLOAT64, INT64_MAX, 3, PRINAX_ROW_MAJOR), {}));
    Reader scores(Array(4, 3), 0);
    EXPECT_TRUE(bad_argument(try_fit(input(Array(b_stacked())), {}, scores.view()), {"scores"}));
}

} // namespace
} // namespace tests
