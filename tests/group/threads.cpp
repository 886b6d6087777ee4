#include "group/threads.hpp"

#include <condition_variable>
#include <cstring>
#include <mutex>
#include <thread>

namespace tests {
namespace {

enum class Operation : std::uint8_t { sum, maximum, broadcast };

struct Collective {
    Operation operation;
    Size bytes;
    int root;
    bool operator==(const Collective&) const = default;
};

// Where the ranks wait for each other. What would be a deadlock under MPI is a failure here.
class Meeting {
public:
    Meeting(int size, const Breakdown& breakdown) : buffers_(size), breakdown_(breakdown) {}

    int32_t attend(int rank, const Collective& collective, void* buffer) {
        std::unique_lock lock(mutex_);
        const Size call = traffic_.calls;
        if (call == breakdown_.call && breakdown_.rank.value_or(rank) == rank) return 1;
        EXPECT_LE(collective.bytes, Size{1} << 27);
        if (waiting_ > 0 && collective != current_) {
            ADD_FAILURE() << "the ranks differ in collective number " << call;
            abandon();
        }
        if (abandoned_) return stranded();

        current_ = collective;
        buffers_[rank] = buffer;
        if (++waiting_ == std::ssize(buffers_)) complete();
        changed_.wait(lock, [&] { return traffic_.calls > call || abandoned_; });
        return traffic_.calls > call ? 0 : stranded();
    }

    void leave() {
        const std::lock_guard lock(mutex_);
        abandon();
    }

    Traffic traffic() const { return traffic_; }

private:
    void abandon() {
        abandoned_ = true;
        changed_.notify_all();
    }

    int32_t stranded() const {
        EXPECT_GE(breakdown_.call, 0) << "a rank waits in vain in collective " << traffic_.calls;
        return 1;
    }

    void complete() {
        void* const root = buffers_[current_.root];
        for (int rank = 0; rank < std::ssize(buffers_); ++rank) {
            if (rank == current_.root || current_.bytes == 0) continue;
            if (current_.operation == Operation::broadcast)
                std::memcpy(buffers_[rank], root, current_.bytes);
            else
                combine(static_cast<double*>(root), static_cast<const double*>(buffers_[rank]));
        }
        waiting_ = 0;
        ++traffic_.calls;
        traffic_.bytes += current_.bytes;
        changed_.notify_all();
    }

    void combine(double* into, const double* from) const {
        for (Size i = 0; i < current_.bytes / 8; ++i)
            into[i] = current_.operation == Operation::sum ? into[i] + from[i]
                                                           : std::max(into[i], from[i]);
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<void*> buffers_;
    Breakdown breakdown_;
    Collective current_{};
    Traffic traffic_;
    Size waiting_ = 0;
    bool abandoned_ = false;
};

struct Member {
    Meeting& meeting;
    int rank;
    std::thread::id thread = std::this_thread::get_id();
};

int32_t attend(void* context, const Collective& collective, void* buffer) {
    const Member& member = *static_cast<Member*>(context);
    EXPECT_EQ(member.thread, std::this_thread::get_id());
    return member.meeting.attend(member.rank, collective, buffer);
}

template <Operation operation>
int32_t reduce(void* context, double* values, int64_t count) {
    return attend(context, {operation, 8 * count, 0}, values);
}

int32_t broadcast(void* context, void* bytes, int64_t count, int32_t root) {
    return attend(context, {Operation::broadcast, count, root}, bytes);
}

Outcome work_as(Member member, int size, const Work& work) {
    const prinax_group group{
        member.rank, size, &member, reduce<Operation::sum>, reduce<Operation::maximum>, broadcast};
    Outcome outcome;
    EXPECT_NO_THROW(outcome = work({member.rank, std::bind_front(prinax_group_fit, &group),
                                    std::bind_front(prinax_group_transform, &group),
                                    std::bind_front(prinax_group_stream_solve, &group),
                                    std::bind_front(prinax_group_stream_create, &group),
                                    std::bind_front(prinax_group_stream_push, &group),
                                    std::bind_front(prinax_group_project, &group),
                                    std::bind_front(prinax_group_diagnose, &group),
                                    std::bind_front(prinax_group_varimax, &group)}));
    member.meeting.leave();
    return outcome;
}

} // namespace

Outcomes on_threads(int size, const Work& work, Traffic* traffic, const Breakdown& breakdown) {
    Meeting meeting(size, breakdown);
    Outcomes outcomes(size);
    std::vector<std::thread> threads(size);
    for (int rank = 0; rank < size; ++rank)
        threads[rank] =
            std::thread([&, rank] { outcomes[rank] = work_as({meeting, rank}, size, work); });
    for (std::thread& thread : threads) thread.join();
    if (traffic) *traffic = meeting.traffic();
    return outcomes;
}

Outcomes on_ranks(int size, const Work& work) { return on_threads(size, work); }

bool is_judge() { return true; }

} // namespace tests
