// CommonJS, because Node starts it sooner than a module.
try {
  require("../dist/hook.cjs");
} catch (error) {
  // Clients take exit code 2 with a reason as a denial, and most take any other failure as consent.
  console.error(`Countersign's hook cannot start, so this call has NOT run. Run "npm ci" in its folder.\n${error}`);
  process.exit(2);
}
