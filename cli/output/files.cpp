#include "output/files.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <utility>

#include "../../lib/io/destination.hpp"
#include "base/failure.hpp"
#include "base/progress.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;

constexpr std::array fatal_signals = {SIGHUP, SIGINT,  SIGQUIT, SIGTERM, SIGPIPE,
                                      SIGBUS, SIGSEGV, SIGABRT, SIGXCPU};

std::array<std::atomic<const char*>, 8> drafts;

extern "C" void remove_drafts_and_die(int signal) {
    remove_drafts();
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void handle_signals(void (*handler)(int)) {
    for (const int signal : fatal_signals)
        if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN); // as under nohup
}

void replace_draft(const char* from, const char* to) {
    for (auto& draft : drafts)
        if (const char* expected = from; draft.compare_exchange_strong(expected, to)) return;
}

// What makes two paths one file, through any links. Devices such as /dev/null may be shared.
std::optional<std::pair<dev_t, ino_t>> identity(const std::string& path, int standard_stream) {
    struct stat status = {};
    if ((path == "-" ? fstat(standard_stream, &status) : stat(path.c_str(), &status)) != 0)
        return {};
    if (!S_ISREG(status.st_mode) && !S_ISFIFO(status.st_mode)) return {};
    return std::pair(status.st_dev, status.st_ino);
}

} // namespace

void remove_drafts() {
    for (const auto& draft : drafts)
        if (const char* const path = draft) unlink(path);
}

Output::Output(std::string path, FileFormat format) : path_(std::move(path)), format_(format) {
    if (path_ == "-") return;
    std::error_code error;
    const fs::file_status status = fs::status(path_, error);
    if (fs::is_directory(status) || path_.ends_with('/'))
        fail("cannot write {}: it names a folder", path_);
    if (fs::exists(status) && access(path_.c_str(), W_OK) != 0) fail_writing();
    if (fs::exists(status) && !fs::is_regular_file(status)) return;
    const fs::path target = prinax::destination_of(path_, error);
    errno = error.value();
    if (error || access((target.parent_path() / ".").c_str(), W_OK) != 0) fail_writing();
    target_ = target;
}

Output::~Output() {
    if (gzip_) gzclose(gzip_);
    if (file_ && file_ != stdout) std::fclose(file_);
    if (draft_.empty()) return;
    unlink(draft_.c_str());
    replace_draft(draft_.c_str(), nullptr);
}

void Output::fail_writing() const {
    const char* const cause = std::strerror(errno);
    fail("cannot write {}: {}", path_ == "-" ? "to standard output" : path_, cause);
}

// The draft is made at the first write, so that a run that is killed while it fits leaves nothing.
void Output::open_file() {
    if (target_.empty()) {
        file_ = path_ == "-" ? stdout : std::fopen(path_.c_str(), "wb");
        if (!file_) fail_writing();
        return;
    }
    draft_ = fs::path(target_).replace_filename(".prinax-XXXXXX");
    replace_draft(nullptr, draft_.c_str());
    const int descriptor = mkstemp(draft_.data());
    if (descriptor >= 0) file_ = fdopen(descriptor, "wb");
    if (!file_) fail_writing();
    if (struct stat old = {}; stat(target_.c_str(), &old) == 0)
        return prinax::inherit_access(descriptor, old);
    const mode_t mask = umask(0);
    umask(mask);
    fchmod(descriptor, 0666 & ~mask);
}

// On digits, gzip's fastest level is several times as fast as its usual one, for a tenth more
// bytes.
void Output::open() {
    open_file();
    if (!names_gzip(path_)) return;
    gzip_ = gzdopen(dup(fileno(file_)), "wb1");
    if (!gzip_) fail_writing();
}

void Output::write(std::string_view bytes) {
    if (!file_) open();
    if (target_.empty()) clear_progress();
    const std::size_t written = gzip_ ? gzfwrite(bytes.data(), 1, bytes.size(), gzip_)
                                      : std::fwrite(bytes.data(), 1, bytes.size(), file_);
    if (written != bytes.size()) fail_writing();
}

void Output::close() {
    if (!file_) open();
    if (gzip_ && gzclose(std::exchange(gzip_, nullptr)) != Z_OK) fail_writing();
    if (std::fflush(file_) != 0 || (!draft_.empty() && fsync(fileno(file_)) != 0)) fail_writing();
}

void Output::publish() {
    if (!draft_.empty() && std::rename(draft_.c_str(), target_.c_str()) != 0) fail_writing();
}

Outputs::Outputs(const Names& inputs) {
    for (const std::string& path : inputs)
        if (!path.empty()) claims_.push_back({"an input", "", identity(path, STDIN_FILENO)});
    handle_signals(remove_drafts_and_die);
    std::signal(SIGXFSZ, SIG_IGN); // the write then fails, with a message
}

Output* Outputs::add(std::string_view flag, const std::string& path, Product product) {
    if (path.empty()) return nullptr;
    Output& output = outputs_.emplace_back(path, format_named(flag, path, product));
    const Claim claim{std::string(flag), path == "-" ? path : output.target_,
                      identity(path, STDOUT_FILENO)};
    for (const Claim& other : claims_)
        if ((claim.file && claim.file == other.file) ||
            (!claim.target.empty() && claim.target == other.target))
            fail("{} would overwrite {}: both are {}", flag, other.owner,
                 path == "-" ? "standard output" : path);
    claims_.push_back(claim);
    return &output;
}

void Outputs::commit() {
    for (Output& output : outputs_) output.close();
    handle_signals(SIG_IGN); // the run has succeeded, and must not stop between two renames
    for (Output& output : outputs_) output.publish();
}

} // namespace cli
