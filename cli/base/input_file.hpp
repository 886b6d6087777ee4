// The bytes of a file, a pipe or, for the path "-", standard input.
#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace cli {

inline std::string shown_name(const std::string& path) {
    return path == "-" ? "standard input" : path;
}

class InputFile {
public:
    explicit InputFile(const std::string& path);

    bool starts_with(std::string_view signature) const { return head_.starts_with(signature); }

    // Appends up to `count` more bytes, and returns false once there are none.
    bool read(std::string& bytes, std::size_t count);

    // All the bytes, in place of read(): a file is mapped. They last as long as this object.
    std::string_view whole();

private:
    std::shared_ptr<std::FILE> file_;
    std::size_t size_ = 0, position_ = 0; // the size is 0 for a pipe
    std::string head_;
    std::shared_ptr<const char> whole_;
};

} // namespace cli
