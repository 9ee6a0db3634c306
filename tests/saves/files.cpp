// Saves and other bytes on disk.
#include "saves/checks.hpp"
#include "support/temporary_folder.hpp"

#include <keel/io.hpp>

#if defined(__linux__)
#include <csignal>
#include <sys/resource.h>
#endif

using namespace keel;
using namespace keel::test;
namespace fs = std::filesystem;

namespace {

std::ptrdiff_t entryCount(const TemporaryFolder& folder) {
    return std::distance(fs::directory_iterator(folder.path()), {});
}

}  // namespace

TEST_CASE("A world goes to a file and comes back", "[files]") {
    const TemporaryFolder folder;
    const fs::path path = folder.path() / "slot.keel";
    const World world = saved::makeAll();
    io::writeFile(path, File(100000)).value();
    io::saveWorld(path, world).value();
    CHECK(differenceOf(world, io::loadWorld(path).value()).empty());
    CHECK(entryCount(folder) == 1);
    CHECK(io::readFile(path, {.maxBytes = 100}).error().code == ErrorCode::LimitExceeded);

    io::writeFile(path, {}).value();
    const Error error = io::loadWorld(path).error();
    CHECK(error.code == ErrorCode::FileTruncated);
    CHECK(std::string(error.message).find("slot.keel") != std::string::npos);
    CHECK(io::loadWorld(folder.path() / "missing").error().code == ErrorCode::FileUnreadable);
}

TEST_CASE("The error callback hears once of a file that does not load", "[files]") {
    const TemporaryFolder folder;
    std::vector<ErrorCode> heard;
    const auto note = [](void* codes, const Error& error) {
        static_cast<std::vector<ErrorCode>*>(codes)->push_back(error.code);
    };
    const LoadOptions options{.onError = {note, &heard}};
    CHECK_FALSE(io::loadWorld(folder.path() / "missing", options));
    CHECK_FALSE(io::loadWorld(folder.write("notes", "no save"), options));
    CHECK((heard == std::vector{ErrorCode::FileUnreadable, ErrorCode::FileForeign}));
}

TEST_CASE("A path that cannot be a file is refused", "[files]") {
    const TemporaryFolder folder;
    CHECK(io::writeFile(folder.path(), File(1)).error().code == ErrorCode::FileUnwritable);
    CHECK(io::writeFile(folder.path() / "missing" / "slot", File(1)).error().code == ErrorCode::FileUnwritable);
    CHECK(io::writeFile("", File(1)).error().code == ErrorCode::FileUnwritable);
    CHECK(entryCount(folder) == 0);
}

#if defined(__linux__)
TEST_CASE("A write that fails half way leaves the old file", "[files]") {
    const TemporaryFolder folder;
    const fs::path path = folder.path() / "slot";
    const File old(10, std::byte{1});
    io::writeFile(path, old).value();

    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit tight{5000, before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const Status status = io::writeFile(path, File(10000));
    setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);

    CHECK(status.error().code == ErrorCode::FileUnwritable);
    CHECK((io::readFile(path).value() == old));
    CHECK(entryCount(folder) == 1);
}

TEST_CASE("Writing through a link replaces the file, and keeps its permissions", "[files]") {
    const TemporaryFolder folder;
    const fs::perms owner = fs::perms::owner_read | fs::perms::owner_write;
    io::writeFile(folder.path() / "slot", File(1)).value();
    fs::permissions(folder.path() / "slot", owner);
    fs::create_symlink("slot", folder.path() / "latest");
    io::writeFile(folder.path() / "latest", File(2)).value();
    CHECK(fs::is_symlink(folder.path() / "latest"));
    CHECK(fs::file_size(folder.path() / "slot") == 2);
    CHECK(fs::status(folder.path() / "slot").permissions() == owner);
}
#endif
