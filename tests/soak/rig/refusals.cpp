#include "soak/rig/refusals.hpp"

#include "soak/rig/calls.hpp"
#include "soak/rig/text.hpp"
#include "support/counting_allocator.hpp"
#include "support/observation.hpp"

namespace keel::soak {
namespace {

/// What a refused step must leave alone. It may have woken bodies, so the hash will not do.
std::uint64_t placesOf(const World& world) {
    test::Digest digest;
    world.forEachBody([&](BodyId id) { digest(id, world.body(id).pose()); });
    world.forEachSoftBody([&](SoftBodyId id) { digest(id, world.softBody(id).positions()); });
    digest(world.stepCount());
    return digest.value();
}

/// One run, in which `allowed` allocations are granted, the next is refused, and the rest are granted.
class StarvedRun {
public:
    StarvedRun(const Plan& plan, std::uint64_t steps, std::size_t allowed, const Meddler& meddle) {
        memory_.allowed = allowed;
        play(plan, steps, meddle);
        if (memory_.liveBytes != 0)
            fail(text("%zu bytes were not given back", memory_.liveBytes));
    }

    std::size_t allocations() const { return memory_.allocations; }

    std::vector<std::uint64_t> hashes;
    std::string refusedCall = "no call";
    std::string complaint;  ///< Empty if all was well.

private:
    void fail(const std::string& what) { complaint = complaint.empty() ? what : complaint; }

    void play(const Plan& plan, std::uint64_t steps, const Meddler& meddle) {
        Scene scene(plan);
        scene.onRefusal = [&](const char* call) {
            refusedCall = call;
            memory_.allow();
            if (const Finding found = checkValid(scene))
                fail(found->what);
        };
        createWorld(scene, {.allocator = memory_.hook()});
        populate(scene);
        Snapshot snapshot;
        while (hashes.size() < steps) {
            playBeforeStep(scene);
            if (meddle)
                meddle(scene);
            if (hashes.size() % 10 == 5) {
                scene.call("snapshot", [&] { return scene.world.snapshot(snapshot); }).value();
                step(scene);
                scene.call("restore", [&] { return scene.world.restore(snapshot); }).value();
            }
            step(scene);
            hashes.push_back(scene.world.hash());
        }
    }

    void step(Scene& scene) {
        const std::uint64_t before = placesOf(scene.world);
        const auto tryStep = [&] {
            const Status status = scene.world.step().status;
            if (!status && placesOf(scene.world) != before)
                fail("something moved");
            return status;
        };
        scene.call("step", tryStep).value();
    }

    test::CountingAllocator memory_;
};

}  // namespace

Refusals refuseEachAllocation(const Plan& plan, std::uint64_t steps, std::size_t stride, const Meddler& meddle) {
    const StarvedRun whole(plan, steps, SIZE_MAX, meddle);
    Refusals refusals{.allocations = whole.allocations()};
    for (std::size_t allowed = 0; allowed < refusals.allocations; allowed += stride, ++refusals.runs) {
        const StarvedRun run(plan, steps, allowed, meddle);
        const auto parting = std::mismatch(run.hashes.begin(), run.hashes.end(), whole.hashes.begin()).first;
        if (run.complaint.empty() && parting == run.hashes.end())
            continue;
        refusals.faults.push_back({FaultKind::Memory,
                                   text("with allocation %zu refused, in %s: %s", allowed, run.refusedCall.c_str(),
                                        run.complaint.empty() ? "the hashes part" : run.complaint.c_str()),
                                   static_cast<std::uint64_t>(parting - run.hashes.begin())});
    }
    return refusals;
}

}  // namespace keel::soak
