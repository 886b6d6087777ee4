// A temporary folder.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <stdexcept>

namespace tests {

// The caller removes it.
inline std::filesystem::path new_folder() {
    std::string name = std::filesystem::temp_directory_path() / "prinax-test-XXXXXX";
    if (!mkdtemp(name.data())) throw std::runtime_error("cannot make a temporary folder");
    return name;
}

} // namespace tests
