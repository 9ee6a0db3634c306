// `keel run` and `keel replay`.
#include "cli/bake/bake.hpp"
#include "cli/outputs.hpp"

namespace keel::cli {
namespace {

void printOutcome(const World& world, std::uint64_t steps) {
    printField("bodies", world.bodyCount());
    printField("awake", world.awakeBodyCount());
    printField("steps", steps);
    printField("hash", hashText(world.hash()));
}

/// What a run keeps of each step, for its outputs.
class RunLog {
public:
    RunLog(const Arguments& arguments, const Input& input, LoadedWorld& loaded, std::uint64_t steps)
        : arguments_(arguments), world_(loaded.world) {
        if (arguments.bake)
            bake_ = startBake(input, loaded, arguments, steps);
        if (arguments.record)
            recorder_ = orFail(Recorder::start(loaded.world), ExitCode::Stopped, "--record");
    }

    void note(const StepInfo& info) {
        if (arguments_.hashes)
            hashes_ += fmt::format("{} {}\n", info.index, hashText(info.hash));
        if (bake_)
            bake_->addFrame();
        if (recorder_)
            orFail(recorder_->status(), ExitCode::Stopped, "--record");
        escapes_ += world_.events().outOfRange.size() + world_.events().softOutOfRange.size();
    }

    ExitCode finish() {
        if (escapes_ != 0 && !arguments_.quiet)
            tell("warning", fmt::format("{} of the bodies went beyond Keel's limits, and were stopped", escapes_));
        OutputWriter writer;
        if (arguments_.hashes)
            writer.write(*arguments_.hashes, std::as_bytes(std::span(hashes_)));
        if (arguments_.save)
            writer.write(*arguments_.save, world_.save());
        if (recorder_)
            writer.write(*arguments_.record, recorder_->save());
        if (bake_)
            writer.write(*arguments_.bake, bake_->finish());
        return writer.outcome();
    }

private:
    const Arguments& arguments_;
    const World& world_;
    std::string hashes_;
    std::unique_ptr<Bake> bake_;
    std::optional<Recorder> recorder_;
    std::uint64_t escapes_ = 0;
};

/// Step by step, since a seek would pass over the steps that a restore undid, and so not check them.
Status play(Replay& replay, const Arguments& arguments) {
    const std::uint64_t steps = arguments.steps.value_or(replay.length());
    if (steps > replay.length())
        throw Failure{ExitCode::BadUsage,
                      fmt::format("--steps is {}, but the replay has {}; give no more", steps, replay.length())};
    Progress progress(steps, arguments.progressSeconds, arguments.quiet);
    while (replay.position() < steps) {
        if (Status status = replay.step(); !status)
            return status;
        progress.reach(replay.position());
    }
    return arguments.steps ? Status{} : replay.playToEnd();
}

void simulate(World& world, std::uint64_t steps, const Arguments& arguments, RunLog& log) {
    Progress progress(steps, arguments.progressSeconds, arguments.quiet);
    for (std::uint64_t taken = 1; taken <= steps; ++taken) {
        const StepInfo info = world.step();
        if (!info.status)
            fail(ExitCode::Stopped, info.status.error(), fmt::format("step {}", taken));
        log.note(info);
        progress.reach(taken);
    }
}

}  // namespace

ExitCode runCommand(const Arguments& arguments) {
    const Input input = readInput(arguments.file);
    checkOutputs(arguments, input);
    LoadedWorld loaded = loadWorld(input, arguments);
    const std::uint64_t steps = arguments.steps.value_or(defaultSteps);
    RunLog log(arguments, input, loaded, steps);
    simulate(loaded.world, steps, arguments, log);
    printOutcome(loaded.world, steps);
    return log.finish();
}

ExitCode replayCommand(const Arguments& arguments) {
    const Input input = readInput(arguments.file);
    checkOutputs(arguments, input);
    Replay replay = loadReplay(input, arguments);
    const Status played = play(replay, arguments);
    if (!played && played.error().code != ErrorCode::Desync)
        fail(ExitCode::BadInput, played.error(), input.path);
    printOutcome(replay.world(), replay.position());
    printField(played ? "agrees" : "differs", played ? "every step has its recorded hash" : played.error().message);
    OutputWriter writer;
    if (arguments.save)
        writer.write(*arguments.save, replay.world().save());
    return played ? writer.outcome() : ExitCode::Differs;
}

}  // namespace keel::cli
