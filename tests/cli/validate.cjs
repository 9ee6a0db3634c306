// Usage: node validate.cjs VALIDATOR FOLDER
// Fails unless the Khronos glTF validator finds no error in any .glb of the folder.
const fs = require('fs');
const path = require('path');

const validator = require(path.resolve(process.argv[2]));
const folder = process.argv[3];

async function errorsIn(bytes) {
    const report = await validator.validateBytes(new Uint8Array(bytes), {maxIssues: 0, writeTimestamp: false});
    return report.issues.messages.filter((issue) => issue.severity === 0);
}

async function main() {
    // First that it can fail, and reads the binary data: the file ends with a rotation, which this stretches.
    const spoilt = fs.readFileSync(path.join(folder, 'sleeper.glb'));
    spoilt.writeFloatLE(7, spoilt.length - 4);
    if ((await errorsIn(spoilt)).length === 0)
        throw new Error('the validator accepted a spoilt file');

    const names = fs.readdirSync(folder).filter((name) => name.endsWith('.glb'));
    let faults = 0;
    for (const name of names) {
        for (const issue of await errorsIn(fs.readFileSync(path.join(folder, name)))) {
            console.log(`${name}: ${issue.code} at ${issue.pointer}: ${issue.message}`);
            ++faults;
        }
    }
    console.log(`${faults} errors in ${names.length} files, by validator ${validator.version()}`);
    process.exitCode = faults === 0 ? 0 : 1;
}

main().catch((problem) => {
    console.error(problem);
    process.exitCode = 1;
});
