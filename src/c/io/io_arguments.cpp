#include "c/io/io_arguments.hpp"

#include <cstring>
#include <string>
#include <string_view>
#include <vector>

namespace keel::c {

namespace {

Result<std::vector<std::byte>> readThrough(const KeelBufferReader& source, std::string_view path) {
    KeelBytes bytes{};
    KeelError error{};
    const KeelStatus code = source.read(source.context, std::string(path).c_str(), &bytes, &error);
    if (code != KEEL_OK) {
        error.message[sizeof error.message - 1] = '\0';
        const char* why = error.message[0] != '\0' ? error.message : "KeelBufferReader.read gave no bytes";
        const bool known = EnumMapping<ErrorCode>::knows(code);
        return detail::makeError(known ? static_cast<ErrorCode>(code) : ErrorCode::FileUnreadable, "{}", why);
    }
    Reader reader;
    const std::span<const std::byte> given = take(reader, bytes);
    KEEL_TRY(reader.status());
    return std::vector<std::byte>(given.begin(), given.end());
}

constexpr Layout bufferReaderLayout{.name = "KeelBufferReader"};

}  // namespace

void fromC(Reader& reader, const KeelBufferReader& given, BufferReader& native) {
    reader.checkReserved(bufferReaderLayout, given.reserved, sizeof given.reserved);
    if (given.read != nullptr)
        native = [given](std::string_view path) { return readThrough(given, path); };
}

std::filesystem::path Path::take(Reader& reader) const {
    if (!reader.checkGiven(given, "path"))
        return {};
    return std::u8string(given, given + std::strlen(given));
}

}  // namespace keel::c
