#include "support/sources.hpp"

#include <cmath>

#include "support/random.hpp"
#include "support/reader.hpp"
#include "support/sparse.hpp"
#include "support/stream.hpp"

namespace tests {
namespace {

// Deals batches of uneven sizes among some streams, and merges those in any order.
Stream dealt(const Array& x, const Settings& settings, Size repeats, Size parts, Random& random) {
    std::vector<Stream> streams(parts);
    for (Stream& stream : streams) stream = make_stream(x.columns(), settings);
    const double most = std::pow(static_cast<double>(x.rows()), random.uniform());
    const bool in_runs = random.chance(0.5);
    for (Size first = 0; first < x.rows();) {
        const Size count = std::min(random.integer(0, std::llround(most)), x.rows() - first);
        const Size part = in_runs ? first * parts / x.rows() : random.integer(0, parts - 1);
        const Size at_once = std::max<Size>(repeats >> random.integer(0, 7), 1);
        push_repeatedly(streams[part], x, first, count, repeats, at_once, settings);
        if (random.chance(0.3 * static_cast<double>(count) / static_cast<double>(x.rows())))
            streams[part] = resumed(saved(streams[part]));
        first += count;
    }
    for (; streams.size() > 1; streams.pop_back()) {
        std::swap(streams.back(), streams[random.integer(0, std::ssize(streams) - 1)]);
        merge(streams[random.integer(0, std::ssize(streams) - 2)], streams.back(),
              settings.threads);
    }
    return std::move(streams[0]);
}

testing::AssertionResult accepts_streamed(const Oracle& oracle, const Settings& settings,
                                          Size parts, Size turn) {
    const Array x(oracle.data(), oracle.type(), layout_number(turn));
    Random random(turn);
    const Model model = solve(dealt(x, settings, oracle.repeats(), parts, random), settings);
    return oracle.accepts(model.get(), settings)
           << "\n  " << x.rows() << " x " << x.columns() << ", " << x.type() << ", " << settings
           << "; " << oracle.repeats() << " repeats in " << parts << " streams, turn " << turn;
}

} // namespace

bool takes(Source source, const Settings& settings) {
    return settings.missing == PRINAX_MISSING_ERROR || source == Source::dense ||
           source == Source::reader;
}

testing::AssertionResult accepts_from(Source source, const Oracle& oracle, const Settings& settings,
                                      Size turn) try {
    const Layout layout = layout_number(turn);
    switch (source) {
    case Source::dense: break;
    case Source::sparse: {
        Sparse x(oracle.data(), oracle.type(), format_number(turn));
        return oracle.accepts_fit(x.view(), settings, layout) << "; " << x.format;
    }
    case Source::reader: {
        Reader x(Array(oracle.data(), oracle.type()), turn);
        return oracle.accepts_fit(x.view(), settings, layout)
               << "; a reader of manner " << turn % Reader::manners;
    }
    case Source::stream: return accepts_streamed(oracle, settings, 1, turn);
    case Source::merged: return accepts_streamed(oracle, settings, 2 + turn % 5, turn);
    }
    return oracle.accepts_fit(layout, settings);
} catch (const std::runtime_error& error) {
    return testing::AssertionFailure() << error.what() << "\n  " << settings << "; turn " << turn;
}

void expect_contract_from_all(Type type, const Matrix& x, Settings settings) {
    const Oracle oracle(x, type, settings);
    Size turn = x.rows() + 3 * x.columns();
    for (const Source source : all_sources)
        for (const prinax_route route : all_routes) {
            settings.route = route;
            if (takes(source, settings)) {
                EXPECT_TRUE(accepts_from(source, oracle, settings, turn++));
            }
        }
}

} // namespace tests
