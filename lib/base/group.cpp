#include "base/group.hpp"

#include <array>

#include "base/callback.hpp"
#include "base/error.hpp"

namespace prinax {
namespace {

// MPI counts in 32 bits, and may copy what it reduces.
constexpr Index most_bytes = Index{1} << 23;

} // namespace

struct Group::Failure : Report {};

void Group::run(const Collectives& collectives, FunctionRef<void(Group&)> work) {
    Group group(collectives);
    try {
        work(group);
    } catch (...) {
        if (group.ended_) throw;
        const Failure failure{report_of_exception()};
        group.roll_call(0, &failure);
    }
    group.roll_call(0);
}

// `operation` is there to prove that the ranks are in step.
void Group::roll_call(Index operation, const Failure* own) {
    const auto tag = static_cast<double>(operation);
    std::array<double, 3> answers{own ? static_cast<double>(size() - rank()) : 0, tag, -tag};
    check(call_back(calls_.maximum, calls_.context, answers.data(), std::ssize(answers)));
    send(answers.data(), sizeof answers, 0);
    if (answers[0] == 0 && answers[1] == -answers[2]) return;

    ended_ = true;
    if (answers[0] == 0) fail(Fault::argument, "the ranks are not making the same call");
    Failure failure = own ? *own : Failure{};
    send(&failure, sizeof failure, size() - static_cast<int>(answers[0]));
    throw Error(failure);
}

void Group::check(std::int32_t status) {
    if (status == 0) return;
    ended_ = true;
    fail(Fault::io, "a collective callback failed with ", status);
}

void Group::send(void* bytes, Index count, int root) {
    for (Index first = 0; first < count; first += most_bytes)
        check(call_back(calls_.broadcast, calls_.context, static_cast<char*>(bytes) + first,
                        std::min(most_bytes, count - first), root));
}

// An all-reduce may round differently on each rank; a reduction and a broadcast cannot.
void Group::reduce(Collectives::Reduce operation, std::span<double> values) {
    constexpr Index most = most_bytes / bytes_of<double>;
    const Index count = std::ssize(values);
    roll_call(4 * count + (operation == calls_.sum ? 1 : 2));
    for (Index first = 0; first < count; first += most)
        check(call_back(operation, calls_.context, values.data() + first,
                        std::min(most, count - first)));
    send(values.data(), count * bytes_of<double>, 0);
}

void Group::sum_upper(Matrix& matrix) {
    const auto packed = [&](Index j) { return matrix.data() + j * (j + 1) / 2; };
    const Index order = matrix.rows();
    for (Index j = 2; j < order + 1; ++j) std::copy_n(matrix.column(j - 1), j, packed(j - 1));
    sum({matrix.data(), packed(order)});
    for (Index j = order - 1; j > 0; --j)
        std::copy_backward(packed(j), packed(j + 1), matrix.column(j) + j + 1);
}

Buffer<double> Group::gather(double own) {
    Buffer<double> values(size(), 0.0);
    values[rank()] = own;
    sum(values);
    return values;
}

Group::Place Group::place(Index count) {
    const Buffer<double> counts = gather(static_cast<double>(count));
    Place result{0, 0};
    for (int other = 0; other < size(); ++other) {
        if (other == rank()) result.first = result.all;
        result.all += static_cast<Index>(counts[other]);
    }
    return result;
}

void Group::broadcast(void* bytes, Index count, int root) {
    roll_call(4 * count + 3);
    send(bytes, count, root);
}

void Group::broadcast(Buffer<double>& values, int root) {
    Index size = values.size();
    broadcast(&size, sizeof size, root);
    if (size != values.size()) values = Buffer<double>(size);
    broadcast(values.data(), size * bytes_of<double>, root);
}

void Group::broadcast(Matrix& matrix) {
    const auto [rows, columns] = from_leader(std::array{matrix.rows(), matrix.columns()});
    if (!leads()) matrix = Matrix(rows, columns);
    broadcast(matrix.data(), rows * columns * bytes_of<double>);
}

} // namespace prinax
