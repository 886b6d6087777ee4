// What replacing a file must keep of the old one. The command's outputs use this header too, so it
// needs nothing else of the library.
#pragma once

#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>

namespace prinax {

// The file that writing to `path` should replace. A symbolic link stays, and the file that it names
// is written, even if there is none yet.
inline std::filesystem::path destination_of(std::filesystem::path path, std::error_code& error) {
    namespace fs = std::filesystem;
    // The kernel follows the links first, so that a loop or a link which it forbids is an error.
    if (!fs::status_known(fs::status(path, error))) return {};
    constexpr int most_links = 40;
    for (int links = 0; links < most_links && fs::is_symlink(path, error); ++links)
        path = path.parent_path() / fs::read_symlink(path, error);
    path = fs::absolute(path, error);
    return error ? fs::path() : fs::weakly_canonical(path, error);
}

// Gives an open file the owner, group and permissions of `old`, as far as the process and the file
// system allow. A group that is not the old one gets only what everyone else had.
inline void inherit_access(int file, const struct stat& old) {
    const bool same_group = fchown(file, old.st_uid, old.st_gid) == 0 ||
                            fchown(file, static_cast<uid_t>(-1), old.st_gid) == 0;
    const mode_t group = same_group ? old.st_mode & S_IRWXG : (old.st_mode & S_IRWXO) << 3;
    fchmod(file, (old.st_mode & (S_IRWXU | S_IRWXO)) | group);
}

} // namespace prinax
