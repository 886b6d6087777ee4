// Linux's control groups, through which containers and batch systems limit a process.
#pragma once

namespace prinax {

// The least memory limit, in bytes, of the process's groups and those above them, in either version
// of the interface. Infinite if there is none. `root` goes before the paths /proc and /sys.
double control_group_memory_limit(const char* root = "") noexcept;

} // namespace prinax
