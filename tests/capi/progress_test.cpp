#include <cfenv>
#include <cmath>
#include <thread>

#include "support/data.hpp"
#include "support/reader.hpp"
#include "support/sparse.hpp"
#include "support/stream.hpp"

namespace tests {
namespace {

struct Report {
    int pass;
    double done;
};

// Options with a callback that keeps the reports.
class Watcher {
public:
    explicit Watcher(const Settings& settings) : options_(make_options(settings)) {
        require_ok(prinax_options_set_progress(options_.get(), report, this));
    }
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;

    prinax_options* options() const { return options_.get(); }

    std::vector<Report> reports;
    std::function<int32_t()> answer = [] { return 0; };

private:
    static int32_t report(void* context, int32_t pass, double done) {
        auto& self = *static_cast<Watcher*>(context);
        self.reports.push_back({pass, done});
        return self.answer();
    }

    Options options_;
};

// A call that reports its progress, with the bits that it gives.
struct Job {
    const char* name;
    Settings settings;
    std::function<prinax_status(const prinax_options*, Bytes&)> run;
};

prinax_status keep(prinax_status status, prinax_model* const& made, Bytes& bits) {
    const Model model(made);
    EXPECT_EQ(made != nullptr, status == PRINAX_OK);
    if (made) bits = saved(made);
    return status;
}

auto fitting(View x) {
    return [x](const prinax_options* options, Bytes& bits) {
        prinax_model* model = nullptr;
        return keep(prinax_fit(x, options, &model, nullptr), model, bits);
    };
}

class Progress : public testing::Test {
protected:
    Random random{1};
    const Matrix data = with_collinear_column(random.normal(2500, 20), 7);
    const Array tall{data}, wide{transposed(data)}, tiny{b_stacked()};
    const Array holed{with_constant_row(data, 3, NAN), Type::float32};
    Sparse sparse{thinned(data, 0.2, random)};
    Reader reader{tall, 2};
    const Stream stream = streamed(Array(random.normal(7000, 20)), 700);

    const std::vector<Job> jobs{
        {"tall", {.threads = 3}, fitting(input(tall))},
        {"wide", {.threads = 3}, fitting(input(wide))},
        {"tiny", {}, fitting(input(tiny))},
        {"sparse", {}, fitting(sparse.view())},
        {"reader", {}, fitting(reader.view())},
        {"weights", {.row_weights = whole_weights(2500, random)}, fitting(input(tall))},
        {"drop", {.missing = PRINAX_MISSING_DROP}, fitting(input(holed))},
        {"stream",
         {},
         [this](const prinax_options* options, Bytes& bits) {
             prinax_model* model = nullptr;
             return keep(prinax_stream_solve(stream.get(), options, &model), model, bits);
         }},
        {"covariance", {}, [this](const prinax_options* options, Bytes& bits) {
             Array covariance(20, 20);
             const prinax_status status =
                 prinax_covariance(input(tall), options, output(covariance));
             bits.assign(covariance.data(), covariance.data() + sizeof(double[20][20]));
             return status;
         }}};
};

void expect_orderly(const std::vector<Report>& reports) {
    ASSERT_FALSE(reports.empty());
    Report last{0, 0};
    for (const Report& report : reports) {
        const bool starts = report.pass == last.pass + 1 && report.done == 0;
        const bool goes_on =
            report.pass == last.pass && report.done >= last.done && report.done <= 1;
        ASSERT_TRUE(starts || goes_on)
            << report.pass << ": " << report.done << " follows " << last.pass << ": " << last.done;
        last = report;
    }
}

TEST_F(Progress, ComesInOrderAndChangesNoBitWhateverTheCallbackDoes) {
    for (const auto& [name, settings, run] : jobs) {
        SCOPED_TRACE(name);
        Bytes expected, found;
        require_ok(run(make_options(settings).get(), expected));
        Watcher watcher(settings);
        watcher.answer = [&, caller = std::this_thread::get_id()] {
            EXPECT_EQ(std::this_thread::get_id(), caller);
            EXPECT_EQ(std::fegetround(), FE_TONEAREST);
            EXPECT_EQ(prinax_model_rank(fit(b_stacked(300)).get()), 3);
            EXPECT_EQ(try_fit(nullptr), PRINAX_ERROR_ARGUMENT);
            return std::fesetround(FE_DOWNWARD);
        };
        EXPECT_EQ(run(watcher.options(), found), PRINAX_OK);
        EXPECT_TRUE(found == expected);
        expect_orderly(watcher.reports);
    }
}

TEST_F(Progress, AnyReportCanCancelAndIsThenTheLast) {
    for (const auto& [name, settings, run] : jobs) {
        Watcher watcher(settings);
        Bytes bits;
        require_ok(run(watcher.options(), bits));
        for (Size last = std::ssize(watcher.reports); last > 0; --last) {
            watcher.reports.clear();
            watcher.answer = [&] { return std::ssize(watcher.reports) == last ? -1 : 0; };
            const prinax_status status = run(watcher.options(), bits);
            // The caller's thread reports from the tasks that fall to it, whose number varies.
            if (status == PRINAX_OK && std::ssize(watcher.reports) < last) continue;
            EXPECT_TRUE(refused(status, PRINAX_ERROR_CANCELLED, {"cancelled"})) << name;
            EXPECT_EQ(std::ssize(watcher.reports), last) << name;
        }
    }
}

TEST_F(Progress, CountsThePassesThatTheModelReports) {
    for (const View& x : {input(tall), input(wide), reader.view()}) {
        Watcher watcher({});
        prinax_model* model = nullptr;
        require_ok(prinax_fit(x, watcher.options(), &model, nullptr));
        EXPECT_EQ(watcher.reports.back().pass, prinax_model_passes(Model(model).get()));
    }
}

TEST_F(Progress, ReportsWithinALongPass) {
    const Matrix signal = times(random.normal(Size{1} << 20, 1), 30);
    for (const Type type : {Type::float32, Type::int8}) {
        // 2^30 elements, as overlapping windows on one signal.
        const Array stored(signal, type);
        View x = input(stored);
        x.rows -= 1024;
        x.columns = 1024;
        Watcher watcher({.components = 1, .threads = 2, .route = PRINAX_ROUTE_COVARIANCE});
        watcher.answer = [&] { return watcher.reports.back().done > 0; };
        Bytes bits;
        EXPECT_EQ(fitting(x)(watcher.options(), bits), PRINAX_ERROR_CANCELLED) << type;
        EXPECT_LT(watcher.reports.back().done, 0.5) << type;
    }
}

TEST_F(Progress, ACallbackThatFitsInAnotherWorkspaceSpoilsNeitherFit) {
    const Workspace outer = make_workspace(), inner = make_workspace();
    const prinax_model *model = nullptr, *other = nullptr;
    Watcher watcher({});
    watcher.answer = [&] {
        return prinax_workspace_fit(inner.get(), input(wide), nullptr, &other, nullptr);
    };
    for (int round = 0; round < 3; ++round) {
        require_ok(
            prinax_workspace_fit(outer.get(), input(tall), watcher.options(), &model, nullptr));
        EXPECT_TRUE(saved(model) == saved(fit(input(tall), {.threads = 1}).get()));
        EXPECT_TRUE(saved(other) == saved(fit(input(wide), {.threads = 1}).get()));
    }
}

TEST_F(Progress, IsRemovedByNull) {
    Watcher watcher({});
    require_ok(prinax_options_set_progress(watcher.options(), nullptr, nullptr));
    Bytes bits;
    require_ok(fitting(input(tall))(watcher.options(), bits));
    EXPECT_TRUE(watcher.reports.empty());
    EXPECT_TRUE(
        bad_argument(prinax_options_set_progress(nullptr, nullptr, nullptr), {"options is null"}));
}

} // namespace
} // namespace tests
