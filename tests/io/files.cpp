// Paths, URIs, the choice of format, and damage of any kind.
#include "io/gltf_file.hpp"
#include "support/random.hpp"

#include <locale>

using namespace keel;
using namespace keel::test;

namespace {

const std::string obj = "v 0 0 0\nv 1.0 0 0\nv 0 1 0\nf 1 2 3\n";

Result<io::MeshData> readWithUri(const TemporaryFolder& folder, const std::string& uri,
                                 const io::ReadOptions& options = {}) {
    return io::readGltf(folder.write("level/scene.gltf", GltfFile{.uri = uri}.json()), options);
}

Result<std::vector<std::byte>> triangleBuffer() {
    const GltfFile file;
    return std::vector(bytesOf(file.binary).begin(), bytesOf(file.binary).end());
}

}  // namespace

TEST_CASE("readMesh goes by content, and by extension when that says nothing") {
    const TemporaryFolder folder;
    folder.write("a.bin", GltfFile{}.binary);
    const std::string json = "\xEF\xBB\xBF\r\n" + GltfFile{.uri = "a.bin"}.json();
    for (const std::string& content : {obj, json, GltfFile{}.glb()}) {
        for (const char* name : {"a.obj", "a.gltf", "A.GLB", "a"})
            CHECK(accepted(io::readMesh(folder.write(name, content))).vertices == unitTriangle);
    }
    checkRefused(io::readMesh(folder.write("b.OBJ", "?")), ErrorCode::FileMalformed, "b.OBJ: line 1");
    checkRefused(io::readMesh(folder.write("b.gltf", "?")), ErrorCode::FileMalformed, "b.gltf: JSON line 1");
    checkRefused(io::readMesh(folder.write("b.glb", "?")), ErrorCode::FileMalformed, "b.glb: a GLB file starts with");
    checkRefused(io::readMesh(folder.write("b.stl", "solid b\nvertex 0 0 0")), ErrorCode::Unsupported, "not an OBJ");
}

TEST_CASE("a file that cannot be read says why") {
    const TemporaryFolder folder;
    checkRefused(io::readMesh(folder.path() / "no.obj"), ErrorCode::FileUnreadable, "no.obj: there is no such file");
    checkRefused(io::readMesh(folder.path()), ErrorCode::FileUnreadable, "a folder");
    checkRefused(io::readMesh(folder.write("a.obj", "")), ErrorCode::FileMalformed, "a.obj: the file is empty");
    checkRefused(io::readMesh(folder.write("a.glb", "version https://git-lfs.github.com/spec/v1\n")),
                 ErrorCode::FileMalformed, "git lfs pull");
    checkRefused(io::readMesh(folder.write("a.obj", obj), {.limits = {.maxBytes = 9}}), ErrorCode::LimitExceeded,
                 "more than 9 bytes");
    const std::string deep(200, 'd');
    checkRefused(io::readObj(folder.write(deep + "/" + deep + "/a.obj", "v x")), ErrorCode::FileMalformed,
                 "a.obj: line 1: \"x\" is not a finite number");
}

TEST_CASE("a data URI holds a buffer") {
    const std::string base64 = "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAABAAIA";
    const auto read = [](const std::string& uri) { return io::readGltf(bytesOf(GltfFile{.uri = uri}.json())); };
    CHECK(accepted(read("data:application/octet-stream;base64," + base64)).vertices == unitTriangle);
    CHECK(accepted(read("data:application/gltf-buffer;base64," + base64 + "+/==")).vertices == unitTriangle);
    checkRefused(read("data:;base64,AA*A"), ErrorCode::FileMalformed, "buffers[0].uri: character 16");
    checkRefused(read("data:;base64,AAAA"), ErrorCode::FileMalformed, "cut short at 3");
    checkRefused(read("data:text/plain," + base64), ErrorCode::FileMalformed, "a data URI must start with");
}

TEST_CASE("a buffer's path is decoded, and relative to its file") {
    const TemporaryFolder folder;
    folder.write(u8"level/data/caf\u00E9 100%.bin", GltfFile{}.binary);
    for (const char* uri :
         {"data/caf\xC3\xA9 100%.bin", "data/caf%C3%a9%20100%25.bin", R"(./data/../data\\caf\u00E9 100%.bin)"})
        CHECK(accepted(readWithUri(folder, uri)).vertices == unitTriangle);
    checkRefused(readWithUri(folder, "no.bin"), ErrorCode::FileUnreadable,
                 "scene.gltf: buffers[0].uri: \"no.bin\": there is no such file");
    checkRefused(readWithUri(folder, "a%00.bin"), ErrorCode::FileMalformed, "not a file's name");

    folder.write("level/a.bin", GltfFile{}.binary);
    const size_t total = GltfFile{.uri = "a.bin"}.json().size() + GltfFile{}.binary.size();
    accepted(readWithUri(folder, "a.bin", {.limits = {.maxBytes = total}}));
    checkRefused(readWithUri(folder, "a.bin", {.limits = {.maxBytes = total - 1}}), ErrorCode::LimitExceeded,
                 "maxBytes");
}

TEST_CASE("a buffer outside its file's folder is read only if that is allowed") {
    const TemporaryFolder folder;
    const std::filesystem::path outside = folder.write("a.bin", GltfFile{}.binary);
    folder.write("level/data/other", "");
    std::filesystem::create_symlink(outside, folder.path() / "level/link.bin");
    const std::string uris[] = {"../a.bin",     "%2E%2E%2Fa.bin", "data/../../a.bin",
                                R"(..\\a.bin)", "link.bin",       outside.generic_string()};
    for (const std::string& uri : uris) {
        checkRefused(readWithUri(folder, uri), ErrorCode::FileUnreadable, "allowOutsideUris");
        CHECK(accepted(readWithUri(folder, uri, {.allowOutsideUris = true})).vertices == unitTriangle);
    }
}

TEST_CASE("readBuffer stands in for the disk") {
    const auto read = [](const std::string& uri, const io::ReadOptions& options) {
        return io::readGltf(bytesOf(GltfFile{.uri = uri}.json()), options);
    };
    std::vector<std::string> asked;
    io::ReadOptions options;
    checkRefused(read("a.bin", options), ErrorCode::FileUnreadable, "set ReadOptions.readBuffer");

    options.readBuffer = [&](std::string_view path) {
        asked.emplace_back(path);
        return triangleBuffer();
    };
    CHECK(accepted(read("a%20b.bin", options)).vertices == unitTriangle);
    checkRefused(read("../a.bin", options), ErrorCode::FileUnreadable, "allowOutsideUris");
    checkRefused(read("C:/a.bin", options), ErrorCode::FileUnreadable, "allowOutsideUris");
    options.allowOutsideUris = true;
    checkRefused(read("scheme://place/a.bin", options), ErrorCode::Unsupported, "only data URIs and paths");
    CHECK(asked == std::vector<std::string>{"a b.bin"});

    options.readBuffer = [](std::string_view) { return Error{ErrorCode::FileUnreadable, "not in the pack"}; };
    checkRefused(read("a.bin", options), ErrorCode::FileUnreadable, "\"a.bin\": not in the pack");
    options.readBuffer = [](std::string_view) -> Error { throw std::bad_alloc(); };
    checkRefused(read("a.bin", options), ErrorCode::OutOfMemory, "(memory): memory ran out");
}

TEST_CASE("a locale with decimal commas changes nothing") {
    struct Commas : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
    };
    const GltfFile file{.nodes = R"({"mesh":0,"translation":[0.5,0,0]})"};
    const std::locale before = std::locale::global({std::locale::classic(), new Commas});
    const Result<io::MeshData> fromObj = io::readObj(bytesOf("v 0.5 0 0\n" + obj));
    const Result<io::MeshData> fromGltf = file.read();
    std::locale::global(before);
    CHECK(accepted(fromObj).vertices[0].x == 0.5f);
    CHECK(accepted(fromGltf).vertices[0].x == 0.5f);
}

TEST_CASE("a GLB file cut short anywhere is refused") {
    const std::string whole = GltfFile{}.glb();
    for (size_t size = 0; size < whole.size(); ++size)
        checkRefused(io::readGlb(bytesOf(whole).first(size)), ErrorCode::FileMalformed, "(memory): ");
}

TEST_CASE("a file damaged at random gives an error or a valid mesh") {
    Random random(3);
    const GltfFile file{.nodes = R"({"children":[1],"scale":[1,2,3]},{"mesh":0,"rotation":[0,1,0,1]})"};
    const std::string_view likelyBytes = "0123456789-.e/\\ \n";
    for (const std::string& whole : {obj + "v 2 2 0\nf 1/1 2//1 -1 3\n", file.glb()}) {
        int acceptedCount = 0;
        for (int trial = 0; trial < 2000; ++trial) {
            std::string damaged = whole;
            damaged[random.next() % whole.size()] =
                trial % 2 == 0 ? static_cast<char>(random.next()) : likelyBytes[random.next() % likelyBytes.size()];
            const Result<io::MeshData> mesh = io::readMesh(bytesOf(damaged));
            if (!mesh) {
                REQUIRE(std::string_view(mesh.error().message).starts_with("(memory): "));
                continue;
            }
            ++acceptedCount;
            REQUIRE(mesh->indices.size() % 3 == 0);
            for (const Double3& area : areaVectors(*mesh))
                REQUIRE(isFinite(area));
        }
        CHECK(acceptedCount > 0);
    }
}
