// The files through which Linux tells of a container's limit, copied into a temporary folder.
#include "base/control_group.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <fstream>

#include "support/folder.hpp"

namespace tests {
namespace {

class ControlGroup : public testing::Test {
protected:
    void TearDown() override { std::filesystem::remove_all(root); }

    void write(const char* path, const char* text) const {
        std::filesystem::create_directories((root / path).parent_path());
        std::ofstream(root / path) << text;
    }

    double limit() const { return prinax::control_group_memory_limit(root.c_str()); }

    const std::filesystem::path root = new_folder();
};

TEST_F(ControlGroup, NoFileOrNoNumberIsNoLimit) {
    EXPECT_EQ(limit(), HUGE_VAL);
    write("proc/self/cgroup", "0::/\n");
    write("sys/fs/cgroup/memory.max", "max\n");
    EXPECT_EQ(limit(), HUGE_VAL);
}

TEST_F(ControlGroup, TheTightestGroupAboveTheProcessDecides) {
    write("proc/self/cgroup", "0::/batch/job:7/step\n");
    write("sys/fs/cgroup/batch/job:7/step/memory.max", "max\n");
    write("sys/fs/cgroup/batch/job:7/memory.max", "8589934592\n");
    write("sys/fs/cgroup/batch/memory.max", "17179869184\n");
    write("sys/fs/cgroup/batch/job:8/memory.max", "4096\n");
    EXPECT_EQ(limit(), 0x1p33);
}

TEST_F(ControlGroup, Version1IsReadFromTheMemoryControllersGroup) {
    write("proc/self/cgroup", "5:cpu,cpuacct:/other\n4:memory:/job\n0::/\n");
    write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    write("sys/fs/cgroup/memory/other/memory.limit_in_bytes", "4096\n");
    write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "1073741824\n");
    EXPECT_EQ(limit(), 0x1p30);
}

TEST_F(ControlGroup, AContainerMayMountItsOwnGroupAtTheTop) {
    write("proc/self/cgroup", "4:memory:/docker/0123abcd\n");
    write("sys/fs/cgroup/memory/memory.limit_in_bytes", "536870912\n");
    EXPECT_EQ(limit(), 0x1p29);
}

} // namespace
} // namespace tests
