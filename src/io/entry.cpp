#include "io/entry.hpp"

#include "math/scalar.hpp"

namespace keel::detail::reading {
namespace {

Status checkOptions(const io::ReadOptions& options) {
    if (!isFinite(options.scale) || options.scale <= 0)
        return failure(ErrorCode::InvalidArgument,
                       text("ReadOptions.scale is {:g}; give a positive, finite value", options.scale));
    if (options.up > io::UpAxis::X)
        return failure(ErrorCode::InvalidArgument,
                       text("ReadOptions.up is {}; give UpAxis::X, Y or Z", static_cast<int>(options.up)));
    return {};
}

}  // namespace

std::string nameOfFile(const std::filesystem::path* path, const io::ReadOptions& options) {
    return !options.name.empty() ? options.name : (path != nullptr ? toUtf8(*path) : "(memory)");
}

Status openSource(Source& source, std::vector<std::byte>& storage) {
    KEEL_TRY(checkOptions(source.options));
    if (source.path != nullptr) {
        KEEL_LET(content, loadFile(*source.path, 0, source.options.limits));
        storage = std::move(content);
        source.bytes = storage;
    }
    KEEL_TRY(checkSize(source.bytes.size(), 0, source.options.limits));
    if (source.bytes.empty())
        return malformed("the file is empty");
    if (asText(source.bytes).starts_with("version https://git-lfs."))
        return malformed("this is a Git LFS pointer, not the file itself; run `git lfs pull`");
    return {};
}

}  // namespace keel::detail::reading
