// A run's outputs, which appear whole and together when it succeeds, and otherwise not at all.
#pragma once

#include <sys/stat.h>

#include <cstdio>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "base/settings.hpp"

namespace cli {

// Removes what has been written so far, for a process that must end without unwinding.
void remove_drafts();

class Output {
public:
    // "-" is standard output. That, a device and a pipe are written directly.
    explicit Output(std::string path);
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    ~Output();

    void write(std::string_view bytes);

private:
    friend class Outputs;

    void open();
    void close();
    void publish();
    [[noreturn]] void fail_writing() const;

    std::string path_;
    std::string target_; // the file to replace, links resolved; empty if it is written directly
    std::string draft_;  // where the bytes go until then
    std::FILE* file_ = nullptr;
};

class Outputs {
public:
    explicit Outputs(const Names& inputs); // empty paths among them are ignored

    // Checks at once that the path can be written, and is no input and no other output. Returns
    // null for an empty path.
    Output* add(std::string_view flag, const std::string& path);

    void commit();

private:
    struct Claim {
        std::string owner, target;
        std::optional<std::pair<dev_t, ino_t>> file;
    };

    std::vector<Claim> claims_;
    std::deque<Output> outputs_;
};

} // namespace cli
