#include "io/file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <filesystem>
#include <memory>
#include <system_error>

#include "base/error.hpp"
#include "io/destination.hpp"

namespace prinax {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_system(const char* action, const std::string& path, int code = errno) {
    fail(Fault::io, "cannot ", action, " '", path, "': ", SystemError{code});
}

class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { reset(-1); }

    int get() const { return number_; }

    void reset(int number) {
        if (number_ >= 0) close(number_);
        number_ = number;
    }

private:
    int number_;
};

// A new file in `folder`, which is removed again unless it has been renamed.
class Draft {
public:
    Draft(const fs::path& folder, mode_t mode, const std::string& shown) {
        static std::atomic<unsigned> serial = 0;
        while (file_.get() < 0) {
            path_ = folder / (".prinax-" + std::to_string(getpid()) + "-" +
                              std::to_string(serial++) + ".tmp");
            file_.reset(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
            if (file_.get() < 0 && errno != EEXIST) fail_system("write", shown);
        }
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        if (!renamed_) unlink(path_.c_str());
    }

    int descriptor() const { return file_.get(); }
    bool rename_to(const fs::path& target) {
        return renamed_ = rename(path_.c_str(), target.c_str()) == 0;
    }

private:
    fs::path path_;
    Descriptor file_;
    bool renamed_ = false;
};

// Repeats a read or a write until it has moved every byte. Returns false with errno set.
template <class Byte, class Move>
bool move_all(std::span<Byte> bytes, const Move& move) {
    while (!bytes.empty()) {
        const ssize_t moved = move(bytes);
        if (moved == 0) errno = EIO;
        if (moved > 0)
            bytes = bytes.subspan(static_cast<std::size_t>(moved));
        else if (errno != EINTR)
            return false;
    }
    return true;
}

} // namespace

void replace_file(const std::string& path, const std::function<void(ByteSink)>& produce) {
    std::error_code error;
    const fs::path target = destination_of(path, error);
    if (error) fail_system("write", path, error.value());
    struct stat old = {};
    const bool exists = stat(target.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        fail(Fault::io, "cannot write '", path, "': it is not a regular file");

    const fs::path folder = target.parent_path();
    Draft draft(folder, exists ? 0600 : 0666, path); // private until it has the old file's access
    const int file = draft.descriptor();
    if (exists) inherit_access(file, old);
    produce([&](std::span<const std::uint8_t> bytes) {
        if (!move_all(bytes, [&](auto rest) { return write(file, rest.data(), rest.size()); }))
            fail_system("write", path);
    });
    // The bytes must be on the disk before the name is.
    if (fsync(file) != 0 || !draft.rename_to(target)) fail_system("write", path);
    const Descriptor directory(open(folder.c_str(), O_RDONLY | O_CLOEXEC));
    if (directory.get() >= 0) fsync(directory.get());
}

ByteSource open_file(const std::string& path) {
    const auto file = std::make_shared<Descriptor>();
    file->reset(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)); // a pipe must not block us
    struct stat status = {};
    if (file->get() < 0 || fstat(file->get(), &status) != 0) fail_system("read", path);
    if (!S_ISREG(status.st_mode))
        fail(Fault::io, "cannot read '", path, "': it is not a regular file");
    const auto read = [file, path](Index offset, std::span<std::uint8_t> bytes) {
        const auto read_rest = [&](auto rest) {
            return pread(file->get(), rest.data(), rest.size(),
                         offset + (rest.data() - bytes.data()));
        };
        if (!move_all(bytes, read_rest)) fail_system("read", path);
    };
    return {"'" + path + "'", status.st_size, read};
}

} // namespace prinax
