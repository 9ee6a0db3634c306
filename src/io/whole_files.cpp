// Reading and writing whole files, saves among them.
#include "io/atomic_write.hpp"
#include "io/guard.hpp"

namespace keel::io {

using namespace detail::reading;

namespace {

template <class Work>
auto atPath(const std::filesystem::path& path, ErrorCode ifThrown, Work work) {
    return inNamedFile([&] { return toUtf8(path); }, ifThrown, work);
}

}  // namespace

Result<std::vector<std::byte>> readFile(const std::filesystem::path& path, const ReadLimits& limits) {
    return atPath(path, ErrorCode::FileUnreadable, [&] { return loadFile(path, 0, limits); });
}

Status writeFile(const std::filesystem::path& path, std::span<const std::byte> bytes) {
    return atPath(path, ErrorCode::FileUnwritable, [&] { return replaceFile(path, bytes); });
}

Status saveWorld(const std::filesystem::path& path, const World& world) {
    return atPath(path, ErrorCode::FileUnwritable, [&]() -> Status {
        KEEL_LET(bytes, world.save());
        return replaceFile(path, bytes);
    });
}

Result<World> loadWorld(const std::filesystem::path& path, const LoadOptions& options) {
    return atPath(path, ErrorCode::FileUnreadable, [&]() -> Result<World> {
        KEEL_LET(bytes, detail::reportedTo(options.onError, loadFile(path, 0, {})));
        return World::load(bytes, options);
    });
}

}  // namespace keel::io
