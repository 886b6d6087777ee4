// With A = R (F - a b') C and E = R F C, A'A = E'E - s c' - c s' + t c c', where c = C b, s = E'R a
// and t = |R a|^2. So E is given a border of one column, R a, whose products in the Gram matrix are
// s and t. The columns' sums need the rows' weights as a column too, which R a is unless A is
// transposed.
//
// Little cancels in any one element. If at least half of a column's weight is on rows that it does
// not store, its shift is no more than sqrt(2) times its root mean square about that shift. The
// other columns are centred in F, which at most doubles their entries if the weights are equal.
#include "kernels/pair_gram.hpp"

#include <atomic>

#include "base/float_environment.hpp"
#include "kernels/sparse_shares.hpp"

namespace prinax {
namespace {

// A product takes about 3 cycles while the sums fit in the cache, and 9 once they are far past it.
constexpr double cycles_per_cached_pair = 3;
constexpr double cycles_per_distant_pair = 9;
constexpr double cycles_per_entry = 30;
constexpr double distant_order = 3000;

// Lines that run across the rows are sorted into rows this many entries at a time.
constexpr Index entries_per_slab = Index{1} << 18;

struct Tally {
    double sum = 0;

    void merge(Tally other) { sum += other.sum; }
};

// For each column, the total weight of the rows that it stores.
Buffer<Tally> stored_weights(const SparseView& x, const double* roots, int threads) {
    Buffer<Tally> totals(x.columns, Tally{});
    if (!x.by_rows && !roots)
        for (Index j = 0; j < x.columns; ++j)
            totals[j].sum = static_cast<double>(x.start(j + 1) - x.start(j));
    else
        add_by_column(x, totals, threads, [&](Tally& total, Index i, Index, double) {
            total.sum += roots ? roots[i] * roots[i] : 1;
        });
    return totals;
}

SparseOperand centred_where_mostly_stored(const SparseView& x, const Affine<double>& map,
                                          const double* roots, bool transposed, int threads) {
    const Buffer<Tally> stored = stored_weights(x, roots, threads);
    double all = roots ? 0 : static_cast<double>(x.rows);
    for (Index i = 0; roots && i < x.rows; ++i) all += roots[i] * roots[i];
    return {
        [&](Index j) { return 2 * stored[j].sum > all; }, x, map, transposed, roots, {}, threads};
}

// Where column j of a packed upper triangle starts.
Index triangle(Index j) { return j * (j + 1) / 2; }

// One team's sums. Each column is carried, as in a LongSum, when it has had enough terms.
struct PairSums {
    Buffer<double> partial, total;
    Buffer<Index> terms;

    explicit PairSums(Index order)
        : partial(triangle(order), Lifetime::scratch), total(triangle(order), Lifetime::scratch),
          terms(order) {}

    void clear(Range columns) {
        const Index first = triangle(columns.first), count = triangle(columns.end()) - first;
        std::fill_n(partial.data() + first, count, 0.0);
        std::fill_n(total.data() + first, count, 0.0);
        std::fill_n(terms.data() + columns.first, columns.count, 0);
    }

    // Adds to some columns the products of a row's entries, whose places rise.
    template <class Entry>
    void add(std::span<const Entry> row, Range columns) {
        for (const Entry& last : row) {
            const auto [j, factor] = last;
            if (j < columns.first) continue;
            if (j >= columns.end()) return;
            double* const column = partial.data() + triangle(j);
            for (const Entry* entry = row.data(); entry <= &last; ++entry)
                column[entry->place] += factor * entry->value;
            if (++terms[j] % terms_per_carry == 0)
                carry_sums(column, total.data() + triangle(j), j + 1);
        }
    }
};

} // namespace

double pair_work(double entries, double pairs, Index order) {
    const double distance = std::min(1.0, static_cast<double>(order) / distant_order);
    const double cycles_per_pair =
        cycles_per_cached_pair + distance * (cycles_per_distant_pair - cycles_per_cached_pair);
    const double carried = entries * static_cast<double>(order) / 2 / terms_per_carry;
    const double cycles = cycles_per_entry * entries + cycles_per_pair * pairs + 2 * carried;
    return cycles * active_kernels<double>().rate;
}

PairGram::PairGram(const SparseView& x, const Affine<double>& map, const double* weights,
                   bool transposed, std::span<const Index> place, Index order, int threads)
    : a_(centred_where_mostly_stored(x, map, weights, transposed, threads)), place_(place),
      order_(order), border_(transposed ? 2 : 1), threads_(threads),
      entries_before_(a_.rows() + 1) {
    const Buffer<Tally> stored = stored_weights(a_.stored().transposed(), nullptr, threads);
    Index entries = 0;
    double pairs = 0;
    for (Index i = 0; i < a_.rows(); ++i) {
        const Index count = border_ + a_.entries_in(i, static_cast<Index>(stored[i].sum));
        entries_before_[i] = std::exchange(entries, entries + count);
        pairs += static_cast<double>(count) * static_cast<double>(count + 1) / 2;
    }
    entries_before_[a_.rows()] = entries;
    work_ = pair_work(static_cast<double>(entries), pairs, order);
}

// Writes the border's entries of row i. Returns their end.
PairGram::Entry* PairGram::start_row(Index i, Entry* row) const {
    if (a_.transposed()) *row++ = {0, 1};
    *row++ = {border_ - 1, a_.row_factor(i) * a_.a(i)};
    return row;
}

// Appends E(i, j), given F(i, j), unless it is left out. The scale comes before the weight, so that
// no product leaves float64's range.
PairGram::Entry* PairGram::append(Index i, Index j, double value, Entry* end) const {
    const double row = a_.row_factor(i), column = a_.column_factor(j);
    if (row != 0 && column != 0)
        *end++ = {border_ + place_[static_cast<std::size_t>(j)],
                  a_.transposed() ? value * row * column : value * column * row};
    return end;
}

// For lines that are rows.
void PairGram::read_rows(Range rows, RowVisitor visit) const {
    LineReader reader = a_.reader();
    Buffer<Entry> row(border_ + order_);
    for (Index i = rows.first; i < rows.end(); ++i) {
        Entry* end = start_row(i, row.data());
        for_each_entry(reader.read(i, {0, a_.columns()}),
                       [&](Index j, double value) { end = append(i, j, value, end); });
        const std::span entries(row.data(), end);
        if (!std::ranges::is_sorted(entries, {}, &Entry::place))
            std::ranges::sort(entries, {}, &Entry::place);
        visit(entries);
    }
}

// For lines that are columns: a counting sort of one slab at a time.
void PairGram::gather_rows(Range rows, RowVisitor visit) const {
    LineReader reader = a_.reader();
    const Index* const before = entries_before_.data();
    // Unsorted lines are read whole for each slab, so the slabs grow with the data.
    const Index room = border_ + a_.columns() +
                       std::min(before[rows.end()] - before[rows.first],
                                a_.stored().slab_elements(2 * entries_per_slab) / 2);
    Buffer<Entry> slab(room);
    std::vector<Entry*> ends;
    for (Index first = rows.first, end = first; first < rows.end(); first = end) {
        const auto start = [&](Index i) { return slab.data() + (before[i] - before[first]); };
        ends.clear();
        for (; end < rows.end() && before[end + 1] - before[first] <= room; ++end)
            ends.push_back(start_row(end, start(end)));
        Entry** const row_end = ends.data();
        for (Index j = 0; j < a_.columns(); ++j)
            for_each_entry(reader.read(j, {first, end - first}), [&](Index i, double value) {
                row_end[i] = append(first + i, j, value, row_end[i]);
            });
        for (Index i = first; i < end; ++i) visit({start(i), row_end[i - first]});
    }
}

// The members of a team each read its rows, and divide the columns of its sums.
Gram PairGram::sum() const {
    const Index size = border_ + order_;
    const Index bytes = 2 * triangle(size) * bytes_of<double> +
                        (a_.lines_are_rows() ? 0 : entries_per_slab * bytes_of<Entry>);
    const Schedule schedule =
        schedule_for(shared_if_too_large({a_.rows(), work_, bytes}, work_), threads_);
    PerThread<PairSums> sums(schedule.teams);
    std::atomic<bool> underflowed = false;
    const auto add_share = [&](int team, Range rows) {
        const bool fresh = !sums[team];
        PairSums& own = fresh ? sums[team].emplace(size) : *sums[team];
        parallel_for(schedule.members, schedule.members, [&](Index member, int) {
            const Range columns =
                share_by_work(size, member, schedule.members, [](Index j) { return triangle(j); });
            if (fresh) own.clear(columns);
            const auto add = [&](std::span<const Entry> row) { own.add(row, columns); };
            if (underflows(
                    [&] { a_.lines_are_rows() ? read_rows(rows, add) : gather_rows(rows, add); }))
                underflowed = true;
        });
    };
    const bool rereads = !a_.lines_are_rows() && !a_.stored().canonical;
    for_each_share(a_.stored(), {work_, rereads ? ceil_div(a_.rows(), 16) : 1}, schedule,
                   add_share);

    const auto column_of = [&](Index j, double* column) {
        std::fill_n(column, j + 1, 0.0);
        for (const auto& own : sums.span())
            for (Index i = 0, at = triangle(j); i <= j; ++i)
                column[i] += own->total[at + i] + own->partial[at + i];
    };
    Gram result;
    if (underflows([&] { result = remove_shift(column_of, schedule.threads()); }))
        underflowed = true;
    result.underflowed = underflowed;
    return result;
}

// column_of(j, out) writes a column of the bordered triangle. It leaves c s' + s c' - t c c' to be
// subtracted, as s c' + c (s - t c)'.
Gram PairGram::remove_shift(FunctionRef<void(Index, double*)> column_of, int threads) const {
    Gram result{Matrix(order_, order_), Buffer<double>(order_)};
    Buffer<double> c(order_ + 1), s(order_);
    for (Index j = 0; j < a_.columns(); ++j)
        c[place_[static_cast<std::size_t>(j)]] = a_.column_factor(j) * a_.b(j);
    double corner[2];
    column_of(border_ - 1, corner);
    const double t = corner[border_ - 1];

    PerThread<Buffer<double>> scratch(threads);
    parallel_for(order_, threads, [&](Index j, int worker) {
        auto& column =
            scratch[worker] ? *scratch[worker] : scratch[worker].emplace(border_ + order_);
        column_of(border_ + j, column.data());
        s[j] = column[border_ - 1];
        result.sums[j] = column[0] - corner[0] * c[j];
        std::copy_n(column.data() + border_, j + 1, result.products.column(j));
    });
    parallel_for(order_, threads, [&](Index j, int) {
        double* const column = result.products.column(j);
        const double shift = c[j], centred = s[j] - t * shift;
        for (Index i = 0; i <= j; ++i) column[i] -= s[i] * shift + c[i] * centred;
    });
    for (Index j = 0; j < order_; ++j) result.cancelled += t * c[j] * c[j];
    return result;
}

} // namespace prinax
