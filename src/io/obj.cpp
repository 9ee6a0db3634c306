#include "io/obj.hpp"

#include "io/obj_words.hpp"
#include "io/placement.hpp"
#include "io/polygon.hpp"
#include "io/text.hpp"

#include <algorithm>

namespace keel::detail::reading {
namespace {

constexpr std::string_view appearanceKeywords[] = {
    "vt",     "vn",  "g",     "o",        "s",        "usemtl",     "mtllib",    "vp",    "mg",   "usemap",
    "maplib", "lod", "bevel", "c_interp", "d_interp", "shadow_obj", "trace_obj", "ctech", "stech"};
constexpr std::string_view freeFormKeywords[] = {"cstype", "deg",  "bmat", "step", "curv", "curv2", "surf",
                                                 "parm",   "trim", "hole", "scrv", "sp",   "end",   "con"};

bool isAmong(std::span<const std::string_view> keywords, std::string_view word) {
    return std::find(keywords.begin(), keywords.end(), word) != keywords.end();
}

/// The file's text. `storage` holds it if it had to be converted.
std::string_view decode(Bytes bytes, std::optional<std::string>& storage) {
    storage = asciiFromUtf16(asText(bytes));
    return withoutMarks(storage ? *storage : asText(bytes));
}

std::string lineName(uint64_t line) { return text("line {}", line); }

Error notANumber(std::string_view word) {
    const bool hasComma = word.find(',') != std::string_view::npos;
    return malformed(text("{} is not a finite number{}", inQuotes(word),
                          hasComma ? "; write a point before decimals, and spaces between numbers" : ""));
}

/// The vertex's number in `v`, `v/vt`, `v//vn` or `v/vt/vn`.
std::optional<std::int64_t> parseCorner(std::string_view word) {
    size_t slash = word.find('/');
    const std::optional<std::int64_t> vertex = parseInteger(word.substr(0, slash));
    for (int field = 1; slash != std::string_view::npos; ++field) {
        word.remove_prefix(slash + 1);
        slash = word.find('/');
        const std::string_view unused = word.substr(0, slash);
        if (field > 2 || (!unused.empty() && !parseInteger(unused)))
            return std::nullopt;
    }
    return vertex;
}

class ObjReader {
public:
    ObjReader(std::string_view content, const Source& source)
        : words_(content), options_(source.options), warnings_(source.warnings),
          cutter_(baseEarTests + earTestsPerByte * content.size()) {}

    Result<io::MeshData> read() {
        for (std::string_view keyword = words_.nextKeyword(); !keyword.empty(); keyword = words_.nextKeyword()) {
            if (const Status status = readStatement(keyword); !status)
                return located(lineName(words_.line()), status.error());
        }
        // Faces wait until now, since one may come before its vertices.
        mesh_.indices.reserve(3 * static_cast<size_t>(triangleCount_));
        std::span<const uint32_t> corners = corners_;
        for (const Face& face : faces_) {
            if (const Status status = addTriangles(corners.first(face.cornerCount), face.line); !status)
                return located(lineName(face.line), status.error());
            corners = corners.subspan(face.cornerCount);
        }
        return std::move(mesh_);
    }

private:
    // Cutting a polygon takes about the square of its corners. These keep the time in proportion to the file.
    static constexpr uint64_t baseEarTests = 1 << 26;
    static constexpr uint64_t earTestsPerByte = 256;

    struct Face {
        uint64_t line;
        uint32_t cornerCount;
    };

    Status readStatement(std::string_view keyword) {
        if (keyword == "v")
            return readVertex();
        if (keyword == "f" || keyword == "fo")
            return readFace();
        if (isAmong(appearanceKeywords, keyword))
            return {};
        if (keyword == "p" || keyword == "l")
            warnings_.add(lineName(words_.line()), "points and lines are left out");
        else if (isAmong(freeFormKeywords, keyword))
            warnings_.add(lineName(words_.line()), "curves and free-form surfaces are left out");
        else if (keyword.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string_view::npos)
            warnings_.add(text("line {}, {}", words_.line(), inQuotes(keyword)), "unknown statements are left out");
        else  // It may be a damaged vertex, and to pass over one would shift every later index.
            return malformed(text("{} is not an OBJ statement; start a comment with #", inQuotes(keyword)));
        return {};
    }

    Status readVertex() {
        Double3 position{};
        uint64_t count = 0;
        for (std::string_view word = words_.nextWord(); !word.empty(); word = words_.nextWord(), ++count) {
            const std::optional<double> number = parseNumber(word);
            if (!number)
                return notANumber(word);
            if (count < 3)
                position[static_cast<uint32_t>(count)] = *number;
        }
        if (count < 3 || count == 5 || count > 7)
            return malformed(
                text("a vertex has {} numbers; give x, y and z, then at most a weight or a colour", count));
        if (mesh_.vertices.size() >= options_.limits.maxVertices)
            return beyondLimit(options_.limits.maxVertices, "vertices", "maxVertices");
        KEEL_LET(vertex, placeVertex(position, options_));
        mesh_.vertices.push_back(vertex);
        return {};
    }

    Status readFace() {
        Face face{words_.line(), 0};
        for (std::string_view word = words_.nextWord(); !word.empty(); word = words_.nextWord(), ++face.cornerCount) {
            if (face.cornerCount >= options_.limits.maxPolygonCorners)
                return beyondLimit(options_.limits.maxPolygonCorners, "corners in a face", "maxPolygonCorners");
            KEEL_LET(index, vertexIndex(word));
            corners_.push_back(index);
        }
        if (face.cornerCount < 3)
            return malformed(text("a face has {} corners; give three or more", face.cornerCount));
        triangleCount_ += face.cornerCount - 2;
        if (triangleCount_ > options_.limits.maxTriangles)
            return beyondLimit(options_.limits.maxTriangles, "triangles", "maxTriangles");
        faces_.push_back(face);
        return {};
    }

    Result<uint32_t> vertexIndex(std::string_view word) const {
        const std::optional<std::int64_t> number = parseCorner(word);
        if (!number || *number > std::int64_t{none})
            return malformed(text("{} is not a face's corner; write v, v/vt, v//vn or v/vt/vn", inQuotes(word)));
        if (*number == 0)
            return malformed("a face names vertex 0; OBJ counts from 1");
        const auto count = static_cast<std::int64_t>(mesh_.vertices.size());
        if (*number < -count)
            return malformed(text("a face names vertex {}, but only {} come before it", *number, count));
        return static_cast<uint32_t>(*number < 0 ? count + *number : *number - 1);
    }

    Status addTriangles(std::span<const uint32_t> corners, uint64_t line) {
        for (const uint32_t index : corners) {
            if (index >= mesh_.vertices.size())
                return malformed(text("a face names vertex {}, but the file has {}", index + 1, mesh_.vertices.size()));
        }
        const PolygonCutter::Outcome outcome = cutter_.cut(mesh_.vertices, corners, mesh_.indices);
        if (outcome == PolygonCutter::Outcome::OutOfTests)
            return failure(ErrorCode::LimitExceeded, "the polygons take too long to cut up; export triangles");
        if (outcome == PolygonCutter::Outcome::Tangled)
            warnings_.add(lineName(line), "a face crosses itself, so its triangles may overlap");
        return {};
    }

    ObjWords words_;
    const io::ReadOptions& options_;
    Warnings& warnings_;
    PolygonCutter cutter_;
    std::vector<Face> faces_;
    std::vector<uint32_t> corners_;
    uint64_t triangleCount_ = 0;
    io::MeshData mesh_;
};

}  // namespace

bool looksLikeObj(Bytes bytes) {
    std::optional<std::string> storage;
    ObjWords words(decode(bytes, storage));
    for (std::string_view keyword = words.nextKeyword(); !keyword.empty(); keyword = words.nextKeyword()) {
        if (keyword == "v")
            return true;
    }
    return false;
}

Result<io::MeshData> readObjGeometry(const Source& source) {
    std::optional<std::string> storage;
    return ObjReader(decode(source.bytes, storage), source).read();
}

}  // namespace keel::detail::reading
