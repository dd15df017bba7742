/** Something that the person at the keyboard must fix. It is printed with no stack. */
export class SetupError extends Error {}

/** Runs a script's body and sets the exit code to what it returns. */
export async function runScript(body) {
  try {
    process.exitCode = (await body()) ?? 0;
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}
