// npm runs this apart from the script that follows, which an old Node could not even parse.
const [major, minor] = process.versions.node.split(".").map(Number);

if (major < 20 || (major === 20 && minor < 19)) {
  console.error(
    `Countersign needs Node.js 20.19 or newer, and this is ${process.versions.node}. Get it from https://nodejs.org.`,
  );
  process.exit(2);
}
