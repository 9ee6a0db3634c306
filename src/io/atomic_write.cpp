#include "io/atomic_write.hpp"

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <system_error>

#if defined(_WIN32)
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace keel::detail::reading {
namespace {

namespace fs = std::filesystem;

#if defined(_WIN32)
std::FILE* createNew(const fs::path& path) {
    const int file = _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    return file < 0 ? nullptr : _fdopen(file, "wb");
}
bool reachDisk(std::FILE* file) { return _commit(_fileno(file)) == 0; }
void settleFolder(const fs::path&) {}
#else
std::FILE* createNew(const fs::path& path) { return std::fopen(path.c_str(), "wbx"); }
bool reachDisk(std::FILE* file) { return fsync(fileno(file)) == 0; }

/// Makes a rename outlast a loss of power, where the file system can.
void settleFolder(const fs::path& folder) {
    if (const int handle = open(folder.c_str(), O_RDONLY); handle >= 0) {
        fsync(handle);
        close(handle);
    }
}
#endif

Error unwritable(std::string_view cause) { return failure(ErrorCode::FileUnwritable, cause); }
Error unwritable(std::error_code cause) { return unwritable("the file cannot be written: " + cause.message()); }
std::error_code lastSystemError() { return {errno, std::generic_category()}; }

/// A new file beside the one that it will replace. It is removed unless it gets there.
class Draft {
public:
    Draft() = default;
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        if (file_ != nullptr)
            std::fclose(file_);
        if (std::error_code ignored; !path_.empty())
            fs::remove(path_, ignored);
    }

    Status create(const fs::path& folder) {
        const auto first = static_cast<uint64_t>(std::chrono::steady_clock::now().time_since_epoch().count());
        for (uint64_t attempt = 0; attempt < 100; ++attempt) {
            fs::path path = folder / text(".keel-{:x}.tmp", first + attempt);
            file_ = createNew(path);
            if (file_ != nullptr) {
                path_ = std::move(path);
                return {};
            }
            if (errno != EEXIST)
                break;
        }
        return unwritable(lastSystemError());
    }

    /// Not every file system has permissions, so a failure does not count.
    void permit(fs::perms permissions) const {
        std::error_code ignored;
        fs::permissions(path_, permissions, ignored);
    }

    Status fill(Bytes bytes) {
        const bool written = bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size();
        if (!written || std::fflush(file_) != 0 || !reachDisk(file_) || std::fclose(std::exchange(file_, nullptr)) != 0)
            return unwritable(lastSystemError());
        return {};
    }

    Status moveTo(const fs::path& target) {
        std::error_code problem;
        fs::rename(path_, target, problem);
        if (problem)
            return unwritable(problem);
        path_.clear();
        return {};
    }

private:
    fs::path path_;
    std::FILE* file_ = nullptr;
};

}  // namespace

Status replaceFile(const fs::path& path, Bytes bytes) {
    std::error_code problem;
    const fs::file_status old = fs::status(path, problem);
    if (!path.has_filename() || (fs::exists(old) && !fs::is_regular_file(old)))
        return unwritable("this is not a regular file; give the path of one");
    // Through a link, it is the file that is replaced and not the link.
    const fs::path target = fs::exists(old) ? fs::canonical(path, problem) : fs::absolute(path, problem);
    if (problem)
        return unwritable(problem);

    const fs::path folder = target.parent_path();
    Draft draft;
    KEEL_TRY(draft.create(folder));
    if (fs::exists(old))
        draft.permit(old.permissions());
    KEEL_TRY(draft.fill(bytes));
    KEEL_TRY(draft.moveTo(target));
    settleFolder(folder);
    return {};
}

}  // namespace keel::detail::reading
