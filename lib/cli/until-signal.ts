/** Resolves on the first SIGINT or SIGTERM. A later one ends the process at once. */
export function untilSignal() {
  let firstAt: number | undefined;
  return new Promise<void>((resolve) => {
    const onSignal = () => {
      // Under npm, one Ctrl-C arrives twice: from the terminal, and passed on by npm.
      if (Date.now() - (firstAt ??= Date.now()) > 1000) process.exit(1);
      resolve();
    };
    process.on("SIGINT", onSignal).on("SIGTERM", onSignal);
  });
}
