/** A selector, expression, key or pattern that cannot be read. The message is for the person who wrote it. */
export class FlowSyntaxError extends Error {
  constructor(
    message: string,
    /** Where in the text, from 0. */
    readonly offset = 0,
  ) {
    super(message);
    this.name = 'FlowSyntaxError';
  }
}
